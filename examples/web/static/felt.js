// Lays out the felt, at a size that shows all of it.

import { bettingBox } from "./betting.js";
import { byId, div, el, fill } from "./dom.js";
import { dealerHand, playedBox } from "./hands.js";
import { offerButton } from "./offers.js";
import { scene, state } from "./table.js";
import { limits, motto, twists } from "./words.js";

const SCALES = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52];
const CROWDED = 0.8; // Below this, the game's name gives way to the cards.

/** Draw the boxes one by one or, in Switch, in their pairs. */
function arrange(boxes, draw) {
  if (!state.rules.switch) return boxes.map(draw);
  const pairs = boxes.flatMap((box, place) => (place % 2 ? [[boxes[place - 1], box]] : []));
  return pairs.map(([left, right]) =>
    div(
      "pair",
      div("partners", draw(left), draw(right)),
      left.offer?.action === "switch" && offerButton(left),
    ),
  );
}

export function drawFelt() {
  const { view, rules } = state;
  const isBetting = scene() === "betting";
  const boxes = isBetting
    ? arrange(view.piles, ({ box }) => bettingBox(box))
    : arrange(view.round.boxes, playedBox);
  byId("layout").dataset.scene = scene();
  fill(
    "layout",
    div(
      "head",
      !isBetting && dealerHand(view.round),
      div(
        "print",
        el("h1", {}, rules.name),
        el("p", { className: "motto" }, motto(rules)),
        twists(rules) && el("p", { className: "twists" }, twists(rules)),
        isBetting && el("p", {}, limits(view)),
      ),
    ),
    el("div", { id: "boxes", key: isBetting }, boxes),
  );
  fit();
}

/**
 * Shrink what is on the felt until it fits. If no legible size does, leave out reasons such as
 * "20 beats 18", but never a pay line. After that, the felt scrolls.
 */
function fit() {
  const [felt, layout, boxes] = ["felt", "layout", "boxes"].map(byId);
  if (!boxes) return;
  const fitsAt = (scale) => {
    layout.style.setProperty("--scale", scale);
    layout.classList.toggle("crowded", scale < CROWDED);
    return layout.offsetHeight <= felt.clientHeight && boxes.scrollWidth <= boxes.clientWidth;
  };
  felt.style.overflowY = "hidden"; // A scroll bar would take width from a size that fits.
  for (const isTerse of [false, true]) {
    layout.classList.toggle("terse", isTerse);
    if (SCALES.some(fitsAt)) break;
  }
  felt.style.overflowY = layout.offsetHeight > felt.clientHeight ? "auto" : "hidden";
  layout.querySelector(".active")?.scrollIntoView({ block: "nearest" });
}

addEventListener("resize", fit);
