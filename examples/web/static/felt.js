// Draws a view's cards and chips. Every total, amount and result is read from the view.

import { div, el, fill } from "./dom.js";
import { INSURANCE, isLoss, signed, total, verdict } from "./words.js";

const SUITS = {
  S: ["♠", "spades"],
  H: ["♥", "hearts"],
  D: ["♦", "diamonds"],
  C: ["♣", "clubs"],
};
const TALLEST_PILE = 8;

// The felt is redrawn whole, so remember what lay where, and slide in only what is new.
let lying = new Set();
let drawn = new Set();

function card(code) {
  if (!code) return el("div", { className: "card back", role: "img", ariaLabel: "Face down" });
  const rank = code[0].replace("T", "10");
  const [pip, suit] = SUITS[code[1]];
  return el(
    "div",
    { className: `card ${suit}`, role: "img", ariaLabel: `${rank} of ${suit}` },
    div("index", rank, div("", pip)),
    div("pip", pip),
  );
}

function cards(codes, owner) {
  const nodes = codes.map((code, place) => {
    const node = card(code);
    const key = `${owner} ${place} ${code}`;
    node.classList.toggle("new", !lying.has(key));
    node.style.setProperty("--place", place);
    drawn.add(key);
    return node;
  });
  return div("cards", nodes);
}

function result(wager, [title, reason]) {
  const tone = isLoss(wager.net) ? "lost" : wager.net === "0" ? "level" : "won";
  const headline = wager.net === "0" ? title : `${title} ${signed(wager.net)}`;
  return div(`result ${tone}`, el("strong", {}, headline), reason);
}

function hand(held, place, box, round) {
  return div(
    held.is_active ? "hand active" : "hand",
    cards(held.cards, `${box.number} ${place}`),
    div("total", box.is_natural ? "Blackjack" : total(held, round.is_over)),
    held.result
      ? result(held.result, verdict(held, round))
      : div("stake", `${held.doubled ? "Doubled to" : "Bet"} ${held.stake}`),
  );
}

function insurance(box) {
  const wager = box.insurance_result;
  if (wager) return result(wager, INSURANCE[wager.outcome]);
  return box.insurance !== "0" && div("stake", `Insured for ${box.insurance}`);
}

/** A chip, in the colour of its place among the table's values. */
export function chip(value, view) {
  const colour = Math.max(view.chips.indexOf(value), 0) % 4;
  return el("span", { className: `chip colour-${colour}` }, value);
}

function pileOfChips(pile, view) {
  const values = pile.stacks.flatMap(({ value, count }) =>
    Array(Math.min(count, TALLEST_PILE)).fill(value),
  );
  return values.slice(-TALLEST_PILE).map((value, height) => {
    const node = chip(value, view);
    node.style.setProperty("--height", height);
    return node;
  });
}

function spot(pile, played, view, send) {
  const { box } = pile;
  const name = `box ${box + 1}`;
  const remove = (event) => {
    event.preventDefault();
    if (pile.can_remove_chip) send("remove_chip", { box });
  };
  const chips = view.in_play && played ? [chip(played.bet, view)] : pileOfChips(pile, view);
  return div(
    "betting",
    el(
      "button",
      {
        id: `add-${box}`,
        className: "spot",
        ariaLabel: `Add a chip to ${name}`,
        disabled: !pile.can_add_chip,
        onclick: () => send("add_chip", { box }),
        oncontextmenu: remove,
      },
      chips.length ? chips : `${box + 1}`,
    ),
    div(
      "amount",
      pile.can_remove_chip && [
        el("span", {}, pile.amount),
        el(
          "button",
          { id: `remove-${box}`, ariaLabel: `Take a chip off ${name}`, onclick: remove },
          "−",
        ),
      ],
    ),
  );
}

function place(pile, view, send) {
  const { round } = view;
  const played = round?.boxes.find((box) => box.number === pile.box);
  return div(
    "box",
    played && [
      div("hands", played.hands.map((held, at) => hand(held, at, played, round))),
      insurance(played),
    ],
    spot(pile, played, view, send),
  );
}

export function drawFelt(view, send) {
  const { round } = view;
  [lying, drawn] = [drawn, new Set()];
  fill(
    "dealer",
    round && [
      cards([...round.dealer.cards, ...(round.hole_card_down ? [null] : [])], "dealer"),
      div("total", `Dealer · ${round.dealer_has_natural ? "Blackjack" : total(round.dealer, round.is_over)}`),
    ],
  );
  fill("boxes", view.piles.map((pile) => place(pile, view, send)));
}
