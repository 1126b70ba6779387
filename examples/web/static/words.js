// The library's codes, in English. Amounts stay the text that the server sent.

/** Each button's label and key, by command or action. */
export const BUTTONS = {
  new_bets: ["New bets", "X"],
  clear_bets: ["Clear", "X"],
  double_bet: ["Double bet", "T"],
  rebet: ["Rebet", "R"],
  rebet_and_deal: ["Rebet & deal", "A"],
  deal: ["Deal", "Enter"],
  mark_all: ["Mark all", "M"],
  decline: ["No thanks", "N"],
  confirm: ["Confirm", "Enter"],
  insure: ["Insure"],
  even_money: ["Even money"],
  switch: ["Switch"],
  hit: ["Hit", "H"],
  stand: ["Stand", "S"],
  double: ["Double", "D"],
  split: ["Split", "P"],
  power_split: ["Power Split", "W"],
  power_double: ["Power Double", "D"],
  keep: ["Keep", "K"],
  replace: ["Replace", "R"],
  rescue: ["Rescue", "E"],
  surrender: ["Surrender", "U"],
  hint: ["Hint", "?"],
  receipts: ["Receipts", "V"],
};

export const NOTICES = {
  too_soon: "That was ignored: the table had not answered your last move.",
  just_changed: "That was ignored: the table had only just changed.",
  no_marks: "Mark a box first, or say no thanks.",
  low_balance: "Your balance does not cover that.",
  moved_on: "The table had moved on, perhaps in another tab, so that was not played.",
  reply_lost: "The reply was lost, but the table has moved on. This is how it stands now.",
  not_received: "The server did not answer, and the table has not changed. Try again.",
  unknown: "The server does not answer, so that may or may not have gone through.",
};

const SPLITS = { rank: "rank, such as two kings", value: "value" };

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The name of a side bet or of a pay line, as the rule sheet has it. */
export const title = (name, rules) => rules.titles[name];

/** An amount as people write it: 12.5 is 12.50. */
export const money = (amount) => amount.replace(/\.\d$/, "$&0");

export const signed = (net) => money(Number(net) > 0 ? `+${net}` : net);

export const price = ({ cost, free }) =>
  Number(free) ? "Free" : Number(cost) > 0 && `costs ${money(cost)}`;

export function list(items, joint = "and") {
  const first = items.slice(0, -1).join(", ");
  return first ? `${first} ${joint} ${items.at(-1)}` : items.join();
}

/** Players count boxes from 1, and the library from 0. */
export function boxList(boxes, joint = "and") {
  const noun = boxes.length > 1 && joint === "and" ? "boxes" : "box";
  const numbers = boxes.map((box) => box + 1);
  return `${noun} ${list(numbers, joint)}`;
}

/** Pairs of boxes, each given by its left box. */
export function pairList(lefts, joint = "and") {
  const pairs = lefts.map((left) => `${left + 1} & ${left + 2}`);
  return `boxes ${list(pairs, joint)}`;
}

/**
 * A refusal, by its reason code where the library's own words would not suit a player.
 * What "you have" is always the balance in the header, which leaves out the chips on the felt.
 */
export function explain({ error, reason, facts = {} }, { view, rules }) {
  const { box, side_bet, action } = facts;
  const [limit, balance] = [facts.limit, view?.free_balance].map((amount) => money(`${amount}`));
  const place = `${side_bet ? title(side_bet, rules) : "The bet"} on box ${box + 1}`;
  const reasons = {
    no_answer: "The server does not answer.",
    above_maximum: `${place} cannot go over the maximum of ${limit}.`,
    below_minimum: `${place} is under the minimum of ${limit}.`,
    low_balance: `Your balance does not cover that: you have ${balance}.`,
    no_bet: side_bet ? `${place} needs a bet beside it.` : "Place a bet first.",
    not_an_amount: "Enter an amount above 0, such as 1,000 or 12.50.",
    not_a_pair: `Split needs two cards of the same ${SPLITS[rules?.split_by]}.`,
  };
  if (reason in reasons) return reasons[reason];
  const cause = error.replace(/ \(.*\)$|\.$/, ""); // What is in brackets is for programmers.
  return `${capital(action ? cause.replace(action, BUTTONS[action][0]) : cause)}.`;
}

export function motto(rules) {
  const dealer = rules.dealer_hits_soft_17 ? "hits soft 17" : "stands on 17";
  return `Blackjack pays ${rules.blackjack_pays} · Dealer ${dealer}`;
}

/** The rules that would surprise a player who knows only the usual game. */
export function twists(rules) {
  const sureWins = rules.bonuses.filter((line) => line.always).map(({ name }) => title(name, rules));
  const phrase = ({ code, facts }) =>
    ({
      dealer_22_pushes: "Dealer 22 pushes",
      payouts: facts.dealer_wins_ties && "Ties lose",
      twenty_one_wins: "21 always wins",
      natural_ties_21: "21 ties with a dealer blackjack",
      charlie: `${facts.cards}-card Charlie wins`,
      free_double: "Free doubles",
      free_splits: "Free splits",
      surrender_any_cards: "Surrender after a hit",
      stand_on_bonus: `Stand undoubled and win: ${list(sureWins, "or")}`,
    })[code];
  return rules.sheet.map(phrase).filter(Boolean).join(" · ");
}

export function limits({ min_bet, max_bet, side_piles: [side] }) {
  const bets = min_bet && max_bet && `Bets ${money(min_bet)} to ${money(max_bet)}`;
  const sideBets = side?.max_bet && `Side bets to ${money(side.max_bet)}`;
  return [bets, sideBets].filter(Boolean).join(" · ");
}

const isLoneAce = (hand) => hand.cards?.length === 1 && hand.is_soft;

export function total(hand) {
  if (isLoneAce(hand)) return "Ace";
  return `${hand.is_bust ? "Bust " : hand.is_soft ? "Soft " : ""}${hand.total}`;
}

export const totals = (hands) => list(hands.map((hand) => total(hand).toLowerCase()));

export const upcard = (dealer) => (isLoneAce(dealer) ? "an ace" : total(dealer).toLowerCase());

export function dealerTotal({ dealer, dealer_has_natural }, rules) {
  if (dealer_has_natural) return "Dealer has blackjack";
  if (dealer.total === 22 && rules.dealer_22_pushes) return "Dealer pushes with 22";
  if (dealer.is_bust) return `Dealer busts with ${dealer.total}`;
  return `Dealer ${dealer.cards.length === 1 ? "shows" : "has"} ${upcard(dealer)}`;
}

/** Why a side bet paid. One on the dealer's cards lies beside the player's, so it says whose. */
export function sideBetLine({ name, line }, round, rules) {
  const isDealers = rules.sheet.some(({ facts }) => facts.name === name && facts.of === "dealer");
  if (!isDealers) return title(line, rules);
  return `${dealerTotal(round, rules)}, in ${round.dealer.cards.length} cards`;
}

/** How a hand left the round early, if it did. Its money is settled with the others'. */
export function wayOut(hand, box) {
  if (hand.rescued) return "Rescued";
  if (hand.surrendered) return "Surrendered";
  return box.even_money && "Even money";
}

/** A hand's result: what happened, and why. */
export function verdict(hand, { dealer, dealer_has_natural }, rules) {
  const { outcome, line, net } = hand.result;
  if (line) {
    const alwaysWins = rules.bonuses.some(({ name, always }) => name === line && always);
    return ["Bonus", `${title(line, rules)}${alwaysWins ? ", undoubled" : ""}`];
  }
  const lose = Number(hand.free) && !Number(net) ? "Free bet lost" : "Lose";
  const beats = dealer.is_bust ? "Dealer busts" : `${hand.total} beats ${dealer.total}`;
  const loses =
    hand.total === dealer.total ? "Dealer wins ties" : `${dealer.total} beats ${hand.total}`;
  return {
    blackjack: ["Win", dealer_has_natural ? "Blackjack always wins" : "Blackjack"],
    win: ["Win", rules.twenty_one_wins && hand.total === 21 ? "21 always wins" : beats],
    charlie: ["Win", `${hand.cards.length}-card Charlie`],
    even_money: ["Win", "Even money"],
    push: ["Push", dealer_has_natural ? "Stake returned" : `Both have ${dealer.total}`],
    push_22: ["Push", "Dealer has 22"],
    surrender: [lose, "Surrendered"],
    rescue: [lose, "Double rescued"],
    lose: [lose, dealer_has_natural ? "To blackjack" : loses],
    bust: [lose, "Over 21"],
    void: ["Void", "Stake returned"],
  }[outcome];
}
