// What the page says above the buttons: a prompt, and a note that helps with it.

import { fill } from "./dom.js";
import { offered } from "./offers.js";
import { can, scene, state } from "./table.js";
import { BUTTONS, boxList, explain, list, total, upcard } from "./words.js";

const CASHIER = "The cashier is open.";
const OFFERS = {
  early_surrender: "Surrender before the dealer peeks?",
  insurance: "Guard against a dealer blackjack?",
  switch: "Switch the second cards?",
};

function betting({ piles, max_bet, balance, why_no_deal }) {
  if (can("deal")) {
    const full = piles.filter((pile) => pile.amount === max_bet).map((pile) => pile.box);
    return ["Deal when you are ready.", full.length > 0 && `At the maximum: ${boxList(full)}.`];
  }
  if (can("clear_bets")) return [explain(why_no_deal)];
  if (!can("add_chip")) return [`A balance of ${balance} does not cover that chip.`, CASHIER];
  const target = state.rules.switch ? "both boxes of its pair" : "it";
  return ["Place your bets.", `Click a circle to put a chip on ${target}.`];
}

function offers({ round, affordable_offers }) {
  const prompt = OFFERS[round.phase];
  if (!affordable_offers.length) return [prompt, `Your balance does not cover it. ${CASHIER}`];
  if (state.marked.length) return [prompt, `Marked: ${boxList(state.marked)}. Confirm when sure.`];
  return [prompt, `Mark ${boxList(offered(), "or")} and confirm, or say no thanks.`];
}

/** What the less usual actions do. */
function help(rules) {
  const totals = list(rules.power_split_totals, "or");
  const resplitsDiffer = rules.max_hands > 2 && !rules.resplit_after_power_split;
  const [again, once] = resplitsDiffer ? [", and may be repeated", ", and only once"] : ["", ""];
  return {
    split: totals && `Split is for pairs${again}.`,
    power_split: `Power Split is for any ${totals}${once}.`,
    power_double: "Power Double lets you replace the card that you draw.",
    keep: "Keep the Power card, or replace it with the next, which is final.",
    rescue: "Rescue takes the double back and gives up the bet.",
  };
}

function playing({ round, unaffordable, balance }) {
  const box = round.boxes.find(({ hands }) => hands.some((hand) => hand.is_active));
  const hand = box.hands.find((held) => held.is_active);
  const where = round.boxes.length > 1 ? `Box ${box.number + 1}: ` : "";
  const prompt = `${where}${total(hand)} against ${upcard(round.dealer)}.`;
  const short = unaffordable.map(({ action, cost }) => `${BUTTONS[action][0]} needs ${cost}`);
  if (short.length) return [prompt, `${list(short)}, but you have ${balance}. ${CASHIER}`];
  const notes = round.legal_actions.map((action) => help(state.rules)[action]);
  return [prompt, notes.filter(Boolean).join(" ")];
}

function result({ round }) {
  const { net } = round.settlement;
  const note = can("rebet") ? "Bet the same again, or place new bets." : CASHIER;
  if (!Number(net)) return ["You break even.", note];
  return [Number(net) > 0 ? `You win ${net}.` : `You lose ${net.slice(1)}.`, note];
}

function advice({ action, boxes }) {
  if (boxes?.length) return `Basic strategy says: mark ${boxList(boxes)}.`;
  return `Basic strategy says: ${BUTTONS[action ?? "decline"][0]}.`;
}

export function drawStatus() {
  const [prompt, note] = { betting, offers, playing, result }[scene()](state.view);
  fill("status", state.isSlow ? "Waiting for the server…" : prompt);
  fill("note", state.hint ? advice(state.hint) : note);
}
