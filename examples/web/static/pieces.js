// Cards and chips.

import { classes, div, el } from "./dom.js";
import { money } from "./words.js";

const SUITS = {
  S: ["♠", "spades"],
  H: ["♥", "hearts"],
  D: ["♦", "diamonds"],
  C: ["♣", "clubs"],
};
const CHIP_VALUES = [5000, 1000, 500, 100, 25, 10, 5, 1];
const TALLEST_PILE = 12;

/** A card by its code, or face down for null. A mark is printed on it. */
export function card(code, mark) {
  if (!code) return el("div", { className: "card back", role: "img", ariaLabel: "Face down" });
  const rank = code[0].replace("T", "10");
  const [pip, suit] = SUITS[code[1]];
  return el(
    "div",
    {
      key: code,
      className: classes("card", suit, mark?.toLowerCase()),
      role: "img",
      ariaLabel: `${rank} of ${suit}${mark ? ` (${mark})` : ""}`,
    },
    div("index", rank, div("", pip)),
    div("pip", pip),
    mark && div("mark", mark),
  );
}

export function chip(value, label = money(value)) {
  const colour = CHIP_VALUES.find((known) => known <= Number(value)) ?? 1;
  return el("span", { className: `chip chip-${colour}` }, label);
}

/** An amount changed up into the fewest chips, with the largest on top showing the total. */
export function pile(amount) {
  const values = [];
  let left = Number(amount);
  for (const value of CHIP_VALUES) {
    for (; left >= value && values.length < TALLEST_PILE; left -= value) values.push(value);
  }
  const [top = 1, ...under] = values;
  return div(
    "pile",
    under.reverse().map((value) => chip(value, "")),
    chip(top, money(amount)),
  );
}
