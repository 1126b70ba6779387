// Insurance, even money, early surrender and switches: mark the boxes, then confirm them all.

import { el } from "./dom.js";
import { change, say, state } from "./table.js";
import { BUTTONS, NOTICES, boxList, pairList, price, totals } from "./words.js";

export const offered = () =>
  state.view.round.boxes.filter((box) => box.offer).map((box) => box.number);

/** Name some offers by their boxes. A switch is made by a pair. */
export const offerList = (boxes, joint) =>
  (state.view.round.phase === "switch" ? pairList : boxList)(boxes, joint);

export const isAffordable = (boxes) =>
  !boxes.length || state.view.affordable_offers.some((known) => String(known) === String(boxes));

export const mark = (boxes) =>
  isAffordable(boxes) ? change({ marked: boxes, notice: "" }) : say(NOTICES.low_balance);

const toggled = (box) => offered().filter((each) => state.marked.includes(each) !== (each === box));

export function offerButton({ number, offer }) {
  const [label] = BUTTONS[offer.action];
  const isShort = !isAffordable(toggled(number));
  const switched = state.view.switches[number];
  const terms = switched ? `makes ${totals(switched)}` : price(offer);
  return el(
    "button",
    {
      id: `offer-${number}`,
      className: "offer quick",
      ariaLabel: `${label}, ${offerList([number])}${switched ? `, ${terms}` : ""}`,
      ariaPressed: String(state.marked.includes(number)),
      ariaDisabled: String(isShort),
      onclick: () => mark(toggled(number)),
    },
    label,
    el("small", {}, isShort ? "Low balance" : terms),
  );
}
