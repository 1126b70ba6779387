// What the page says above the buttons: a prompt, and a note that helps with it.

import { fill } from "./dom.js";
import { offerList, offered } from "./offers.js";
import { can, scene, state } from "./table.js";
import {
  BUTTONS, FREE_BETS, boxList, explain, list, money, total, totals, upcard,
} from "./words.js";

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
  if (can("clear_bets")) return [explain(why_no_deal, state)];
  if (!can("add_chip")) {
    return [`A balance of ${money(balance)} does not cover that chip.`, CASHIER];
  }
  const target = state.rules.switch ? "both boxes of its pair" : "it";
  return ["Place your bets.", `Click a circle to put a chip on ${target}.`];
}

function offers({ round, affordable_offers, switches }) {
  const [made, ...others] = Object.values(switches);
  const prompt = made && !others.length ? `Switch, to make ${totals(made)}?` : OFFERS[round.phase];
  if (!affordable_offers.length) return [prompt, `Your balance does not cover it. ${CASHIER}`];
  const { marked } = state;
  if (marked.length) return [prompt, `Marked: ${offerList(marked)}. Confirm when sure.`];
  return [prompt, `Mark ${offerList(offered(), "or")} and confirm, or say no thanks.`];
}

/** What the less usual actions do. */
function help(rules) {
  const splitTotals = list(rules.power_split_totals, "or");
  const resplitsDiffer = rules.max_hands > 2 && !rules.resplit_after_power_split;
  const [again, once] = resplitsDiffer ? [", and may be repeated", ", and only once"] : ["", ""];
  return {
    split: splitTotals && `Split is for pairs${again}.`,
    power_split: `Power Split is for any ${splitTotals}${once}.`,
    power_double: "Power Double lets you replace the card that you draw.",
    keep: "Keep the Power card, or replace it with the next, which is final.",
    rescue: "Rescue takes the double back and gives up the bet.",
  };
}

const isFree = ({ free }) => Number(free) > 0;

function playing({ round, unaffordable, free_balance }) {
  const box = round.boxes.find(({ hands }) => hands.some((hand) => hand.is_active));
  const hand = box.hands.find((held) => held.is_active);
  const where = round.boxes.length > 1 ? `Box ${box.number + 1}: ` : "";
  const prompt = `${where}${total(hand)} against ${upcard(round.dealer)}.`;
  const needs = ({ action, cost }) => `${BUTTONS[action][0]} needs ${money(cost)}`;
  const short = list(unaffordable.map(needs));
  const notes = short
    ? [`${short}, but you have ${money(free_balance)}.`, CASHIER]
    : round.legal_actions.map((action) => help(state.rules)[action]);
  if ([hand, ...round.choices].some(isFree)) notes.push(FREE_BETS);
  return [prompt, notes.filter(Boolean).join(" ")];
}

function result({ round }) {
  const net = money(round.settlement.net);
  const next = can("rebet") ? "Bet the same again, or place new bets." : CASHIER;
  const note = round.boxes.some(({ hands }) => hands.some(isFree)) ? FREE_BETS : next;
  if (!Number(net)) return ["You break even.", note];
  return [Number(net) > 0 ? `You win ${net}.` : `You lose ${net.slice(1)}.`, note];
}

function advice({ action, boxes }) {
  if (boxes?.length) return `Basic strategy says: mark ${offerList(boxes)}.`;
  return `Basic strategy says: ${BUTTONS[action ?? "decline"][0]}.`;
}

export function drawStatus() {
  const [prompt, note] = { betting, offers, playing, result }[scene()](state.view);
  fill("status", state.isSlow ? "Waiting for the server…" : prompt);
  fill("note", state.hint ? advice(state.hint) : note);
}
