// The keyboard. A key does no more than the mouse can.

import { addChip, removeChip, selectChip } from "./betting.js";
import { offered, toggle } from "./offers.js";
import { scene, state } from "./table.js";

let clicked = null; // The button that has the focus only because the mouse left it there.

const nextChip = ({ chips, selected_chip }) =>
  chips[(chips.indexOf(selected_chip) + 1) % chips.length];

function boxCommand(box, isShifted) {
  if (scene() === "offers") {
    const offer = state.view.round.phase === "switch" ? box - (box % 2) : box;
    return offered().includes(offer) ? () => toggle(offer) : null;
  }
  if (state.view.in_play || box >= state.view.piles.length) return null;
  return () => (isShifted ? removeChip(box) : addChip(box));
}

function commandFor(event) {
  const digit = /^(?:Digit|Numpad)([1-7])$/.exec(event.code)?.[1];
  if (digit) return boxCommand(digit - 1, event.shiftKey);
  const key = event.key.toUpperCase();
  if (key === "C" && !state.view.in_play) return () => selectChip(nextChip);
  // Enter presses a button that was reached with Tab. Otherwise it does what it is printed on.
  if (key === "ENTER" && event.target.matches("button") && event.target !== clicked) return null;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")].filter(
    (node) => node.ariaKeyShortcuts.toUpperCase() === key,
  );
  const button = buttons.find((node) => node.ariaDisabled !== "true") ?? buttons[0];
  return button && (() => button.click());
}

document.addEventListener("pointerdown", (event) => {
  clicked = event.target.closest("button");
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Tab") clicked = null;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!state.view || document.querySelector("dialog[open]")) return;
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat) command();
});
