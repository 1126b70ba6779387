// What the page says above the buttons: a prompt, and a note that helps with it.

import { fill } from "./dom.js";
import { isPlain21 } from "./hands.js";
import { offerList, offered } from "./offers.js";
import { can, scene, state } from "./table.js";
import { BUTTONS, boxList, explain, list, money, title, total, totals, upcard } from "./words.js";

const CASHIER = "The cashier is open.";
const FREE_BETS = "The house puts up a free bet, and pays you if it wins. Your own chips can lose.";
const FREE_BETS_LOST = "What you lost was your own chips. The free bets were the house's.";
const SWITCHED_21 = "A 21 made by a switch is not a blackjack, and is not sure to win.";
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
  const makes21 = Object.values(switches).some((hands) => hands.some(({ total }) => total === 21));
  if (!affordable_offers.length) return [prompt, `Your balance does not cover it. ${CASHIER}`];
  const { marked } = state;
  if (marked.length) return [prompt, `Marked: ${offerList(marked)}. Confirm when sure.`];
  const howTo = `Mark ${offerList(offered(), "or")} and confirm, or say no thanks.`;
  return [prompt, makes21 ? `${howTo} ${SWITCHED_21}` : howTo];
}

/** What the less usual actions do. */
function help(rules) {
  const splitTotals = list(rules.power_split_totals, "or");
  const resplitsDiffer = rules.max_hands > 2 && !rules.resplit_after_power_split;
  const [again, once] = resplitsDiffer ? [", and may be repeated", ", and only once"] : ["", ""];
  return {
    split: splitTotals && `Split is for two of the same ${rules.split_by}${again}.`,
    power_split: `Power Split is for any ${splitTotals}${once}.`,
    power_double: "Power Double lets you replace the card that you draw.",
    keep: "Keep the Power card, or replace it with the next, which is final.",
    rescue: "Rescue takes the double back and gives up the bet.",
  };
}

const isFree = ({ free }) => Number(free) > 0;

/** The bonus that standing would win, among those that ask only for a number of cards. */
function sureWin(hand, { bonuses, original_bets_only }) {
  if (hand.doubled || original_bets_only) return null;
  const fits = ({ name, pays, always, min_cards, ...others }) =>
    always && hand.cards.length >= min_cards && !Object.keys(others).length;
  return bonuses.find(fits);
}

function playing({ round, unaffordable, free_balance }) {
  const box = round.boxes.find(({ hands }) => hands.some((hand) => hand.is_active));
  const hand = box.hands.find((held) => held.is_active);
  const where = round.boxes.length > 1 ? `Box ${box.number + 1}: ` : "";
  const prompt = `${where}${total(hand)} against ${upcard(round.dealer)}.`;
  const bonus = sureWin(hand, state.rules);
  if (bonus) {
    const name = title(bonus.name, state.rules);
    return [prompt, `${name}: Stand wins, whatever the dealer has. A double gives that up.`];
  }
  const needs = ({ action, cost }) => `${BUTTONS[action][0]} needs ${money(cost)}`;
  const short = list(unaffordable.map(needs));
  const notes = short
    ? [`${short}, but you have ${money(free_balance)}.`, CASHIER]
    : round.legal_actions.map((action) => help(state.rules)[action]);
  if ([hand, ...round.choices].some(isFree)) notes.push(FREE_BETS);
  return [prompt, notes.filter(Boolean).join(" ")];
}

/** Explain a result that might look wrong, or else say what to do next. */
function resultNote({ boxes, settlement }) {
  const switched = boxes.filter((box) => box.switched && box.hands.length === 1);
  if (switched.some((box) => isPlain21(box.hands[0], box))) return SWITCHED_21;
  if (Number(settlement.net) < 0 && boxes.some(({ hands }) => hands.some(isFree))) {
    return FREE_BETS_LOST;
  }
  return can("rebet") ? "Bet the same again, or place new bets." : CASHIER;
}

function result({ round }) {
  const [net, note] = [money(round.settlement.net), resultNote(round)];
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
