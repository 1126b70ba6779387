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
};

export const NOTICES = {
  too_soon: "That was ignored: the table had not answered your last move.",
  double_click: "The second half of a double click was ignored.",
  no_marks: "Mark a box first, or say no thanks.",
  low_balance: "Your balance does not cover that.",
  moved_on: "The table had moved on, perhaps in another tab, so that was not played.",
  reply_lost: "The reply was lost, but the table has moved on. This is how it stands now.",
  not_received: "The server did not answer, and the table has not changed. Try again.",
  unknown: "The server does not answer, so that may or may not have gone through.",
};

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The name of a side bet or of a pay line. */
export const title = (name) => capital(name.replaceAll("_", " "));

export const signed = (net) => (Number(net) > 0 ? `+${net}` : net);

export const price = ({ cost, free }) =>
  Number(free) ? "Free" : Number(cost) > 0 && `costs ${cost}`;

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

/** A refusal, by its reason code where the library's own words would not suit a player. */
export function explain({ error, reason, facts = {} }) {
  const { box, side_bet, limit, amount, action } = facts;
  const place = `${side_bet ? title(side_bet) : "The bet"} on box ${box + 1}`;
  const reasons = {
    no_answer: "The server does not answer.",
    above_maximum: `${place} cannot go over the maximum of ${limit}.`,
    below_minimum: `${place} is under the minimum of ${limit}.`,
    low_balance: `That needs ${amount} in all, and you have ${limit}.`,
    no_bet: side_bet ? `${place} needs a bet beside it.` : "Place a bet first.",
    not_an_amount: "Enter an amount above 0, such as 250 or 12.50.",
  };
  if (reason in reasons) return reasons[reason];
  const cause = error.replace(/ \(.*\)$|\.$/, ""); // What is in brackets is for programmers.
  return `${capital(action ? cause.replace(action, BUTTONS[action][0]) : cause)}.`;
}

export function motto(rules) {
  const dealer = rules.dealer_hits_soft_17 ? "hits soft 17" : "stands on 17";
  return `Blackjack pays ${rules.blackjack_pays} · Dealer ${dealer}`;
}

export function limits({ min_bet, max_bet, side_piles: [side] }) {
  const bets = min_bet && max_bet && `Bets ${min_bet} to ${max_bet}`;
  return [bets, side?.max_bet && `Side bets to ${side.max_bet}`].filter(Boolean).join(" · ");
}

const isLoneAce = (hand) => hand.cards.length === 1 && hand.is_soft;

export function total(hand) {
  if (isLoneAce(hand)) return "Ace";
  return `${hand.is_bust ? "Bust " : hand.is_soft ? "Soft " : ""}${hand.total}`;
}

export const upcard = (dealer) => (isLoneAce(dealer) ? "an ace" : total(dealer).toLowerCase());

export function dealerTotal({ dealer, dealer_has_natural }, rules) {
  if (dealer_has_natural) return "Dealer has blackjack";
  if (dealer.total === 22 && rules.dealer_22_pushes) return "Dealer pushes with 22";
  if (dealer.is_bust) return `Dealer busts with ${dealer.total}`;
  return `Dealer ${dealer.cards.length === 1 ? "shows" : "has"} ${upcard(dealer)}`;
}

/** A hand's result: what happened, and why. */
export function verdict(hand, { dealer, dealer_has_natural }, rules) {
  const { outcome, line } = hand.result;
  if (line) return ["Bonus", title(line)];
  const beats = dealer.is_bust ? "Dealer busts" : `${hand.total} beats ${dealer.total}`;
  const loses =
    hand.total === dealer.total ? "Dealer wins ties" : `${dealer.total} beats ${hand.total}`;
  return {
    blackjack: ["Win", "Blackjack"],
    win: ["Win", rules.twenty_one_wins && hand.total === 21 ? "21 always wins" : beats],
    charlie: ["Win", `${hand.cards.length}-card Charlie`],
    even_money: ["Win", "Even money"],
    push: ["Push", dealer_has_natural ? "Stake returned" : `Both have ${dealer.total}`],
    push_22: ["Push", "Dealer has 22"],
    surrender: ["Lose", "Surrendered"],
    rescue: ["Lose", "Double rescued"],
    lose: ["Lose", dealer_has_natural ? "To blackjack" : loses],
    bust: ["Lose", "Over 21"],
    void: ["Void", "Stake returned"],
  }[outcome];
}
