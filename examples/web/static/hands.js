// A round's hands and results. Every total, amount and outcome is read from the view.

import { classes, div, el } from "./dom.js";
import { offerButton } from "./offers.js";
import { card, pile } from "./pieces.js";
import { scene, state } from "./table.js";
import { dealerTotal, signed, title, total, verdict } from "./words.js";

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
  const { net } = hand.result;
  return div(
    `result ${tone(hand.result)}`,
    el("strong", {}, Number(net) ? `${headline} ${signed(net)}` : headline),
    el("small", {}, reason),
  );
}

function stake(hand) {
  return div(
    "stake",
    Number(hand.stake) > 0 && pile(hand.stake),
    Number(hand.free) > 0 && div("free", `Free ${hand.free}`),
  );
}

function playerHand(hand, box) {
  return div(
    classes("hand", hand.is_active && scene() === "playing" && "active"),
    cardsOf(hand, box),
    div("total", box.is_natural ? "Blackjack" : total(hand)),
    hand.result ? result(hand) : stake(hand),
  );
}

function sideWager(name, staked, wager) {
  if (!wager) return div("wager", `${name}: ${staked}`);
  const line = wager.line && el("small", {}, title(wager.line));
  return div(`wager ${tone(wager)}`, `${name}: ${signed(wager.net)}`, line);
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
    Number(box.insurance) > 0 && sideWager("Insurance", box.insurance, box.insurance_result),
    box.side_bets.map((side) => sideWager(title(side.name), side.stake, side.result)),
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
