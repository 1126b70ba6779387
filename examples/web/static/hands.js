// A round's hands and results. Every total, amount and outcome is read from the view.

import { classes, div, el } from "./dom.js";
import { offerButton } from "./offers.js";
import { card, pile } from "./pieces.js";
import { scene, state } from "./table.js";
import { dealerTotal, money, sideBetLine, signed, title, total, verdict, wayOut } from "./words.js";

const tone = ({ net }) => (Number(net) > 0 ? "won" : Number(net) < 0 ? "lost" : "level");

/** A view shows neither a Power Double nor the card that it threw away, but the events do. */
function cardsOf(hand, box) {
  const events = state.view.events.filter(
    (e) => e.box === box.number && e.hand_id === hand.hand_id,
  );
  const replaced = events.find((event) => event.type === "card_discarded");
  const double = events.some((event) => event.action === "power_double") ? "Power" : "Double";
  const firstDoubled = hand.cards.length - hand.doubles;
  const cards = hand.cards.map((code, place) => card(code, place >= firstDoubled ? double : null));
  if (replaced) cards.splice(-1, 0, card(replaced.card, "Replaced"));
  return div("cards", cards);
}

function result(hand) {
  const [headline, reason] = verdict(hand, state.view.round, state.rules);
  const { net, line } = hand.result;
  return div(
    `result ${tone(hand.result)}`,
    el("strong", {}, Number(net) ? `${headline} ${signed(net)}` : headline),
    el("small", { className: line ? "line" : "reason" }, reason),
  );
}

function stake(hand) {
  return div(
    "stake",
    Number(hand.stake) > 0 && pile(hand.stake),
    Number(hand.free) > 0 && div("free", `Free ${money(hand.free)}`),
  );
}

/** Two cards that make 21 only after a switch or a split. */
export const isPlain21 = (hand, box) =>
  hand.cards.length === 2 && hand.total === 21 && !box.is_natural;

function playerHand(hand, box) {
  const left = wayOut(hand, box);
  const isOut = !hand.result && (left || hand.is_bust);
  return div(
    classes("hand", hand.is_active && scene() === "playing" && "active", isOut && "out"),
    cardsOf(hand, box),
    div("total", box.is_natural ? "Blackjack" : total(hand)),
    isPlain21(hand, box) && div("aside", "Not a blackjack"),
    hand.result ? result(hand) : left ? div("stake", div("way-out", left)) : stake(hand),
  );
}

function sideWager(name, staked, wager) {
  if (!wager) return div("wager", `${name}: ${money(staked)}`);
  const isPush = wager.outcome === "push";
  const why = wager.line
    ? sideBetLine(wager, state.view.round, state.rules)
    : isPush && "Returned on a blackjack";
  const line = why && el("small", { className: "line" }, why);
  const net = isPush ? "Push" : signed(wager.net);
  return div(`wager ${tone(wager)}`, `${name}: ${net}`, line);
}

/** Insurance is settled with the round, but it is lost as soon as play goes on after the peek. */
function insurance({ insurance: staked, insurance_result }) {
  const hasPeeked = state.view.events.some(({ type }) => type === "dealer_peeked");
  return sideWager("Insurance", staked, insurance_result ?? (hasPeeked && { net: `-${staked}` }));
}

export function playedBox(box) {
  return div(
    "box",
    state.rules.max_boxes > 1 && div("label", `Box ${box.number + 1}`),
    div(
      "hands",
      box.hands.map((hand) => playerHand(hand, box)),
    ),
    box.switched && div("wager", "Switched"),
    Number(box.insurance) > 0 && insurance(box),
    box.side_bets.map((side) => sideWager(title(side.name, state.rules), side.stake, side.result)),
    box.offer && box.offer.action !== "switch" && offerButton(box),
  );
}

export function dealerHand(round) {
  return div(
    "dealer",
    div(
      "cards",
      round.dealer.cards.map((code) => card(code)),
      round.hole_card_down && card(null),
    ),
    div("total", dealerTotal(round, state.rules)),
  );
}
