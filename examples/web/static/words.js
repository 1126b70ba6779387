// The library's codes, in English. Amounts stay the text that the server sent.

/** Each button's label and key, by command or action. */
export const BUTTONS = {
  clear_bets: ["Clear", "X"],
  double_bet: ["Double bet", "T"],
  rebet: ["Rebet", "R"],
  rebet_and_deal: ["Rebet and deal", "A"],
  deal: ["Deal", "Enter"],
  hit: ["Hit", "H"],
  stand: ["Stand", "S"],
  double: ["Double", "D"],
  split: ["Split", "P"],
  power_double: ["Power Double", "D"],
  keep: ["Keep", "K"],
  replace: ["Replace", "R"],
  power_split: ["Power Split", "W"],
  surrender: ["Surrender", "U"],
  insure: ["Insure", "I"],
  even_money: ["Even money", "E"],
  decline: ["No thanks", "N"],
  hint: ["Hint", "?"],
  buy_in: ["Buy in", "B"],
};

const PROMPTS = {
  early_surrender: "Surrender before the dealer checks for blackjack?",
  insurance: "Guard against a dealer blackjack?",
  playing: "Your move.",
  keep_or_replace: "Keep this card, or replace it with the next?",
};

export const isLoss = (net) => net.startsWith("-");

export const signed = (net) => (isLoss(net) || net === "0" ? net : `+${net}`);

/** A soft hand shows both of its counts for as long as either might matter. */
export function total(hand, isFinal) {
  if (hand.is_bust) return `Bust ${hand.total}`;
  return `${hand.is_soft ? "Soft" : "Hard"} ${isFinal ? hand.total : hand.label}`;
}

/** The decision in full, since the cards may be out of sight or the page read aloud. */
export function prompt(round) {
  const hand = round.boxes.flatMap((box) => box.hands).find((held) => held.is_active);
  return `${total(hand, false)} against ${round.dealer.label}. ${PROMPTS[round.phase]}`;
}

/** A hand's result: what happened, and why. */
export function verdict(hand, { dealer, dealer_has_natural }) {
  const dealerHas = dealer_has_natural ? "blackjack" : dealer.total;
  return {
    blackjack: ["Win", "Blackjack"],
    win: ["Win", dealer.is_bust ? "Dealer busts" : `${hand.total} beats ${dealer.total}`],
    charlie: ["Win", `${hand.cards.length}-card Charlie`],
    even_money: ["Win", "Even money"],
    push: ["Push", `Both have ${dealerHas}`],
    push_22: ["Push", "Dealer 22 pushes"],
    surrender: ["Lose", "Surrendered"],
    lose: ["Lose", `Dealer wins with ${dealerHas}`],
    bust: ["Lose", "Over 21"],
    void: ["Void", "Stake returned"],
  }[hand.result.outcome];
}

export const INSURANCE = {
  win: ["Insurance", "Dealer has blackjack"],
  lose: ["Insurance", "No dealer blackjack"],
  void: ["Insurance", "Stake returned"],
};
