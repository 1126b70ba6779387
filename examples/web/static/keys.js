// The keyboard. A key only clicks a button or places a chip, so it does no more than the mouse can.
//
// Enter presses the one button that is lit. That is the button that has the focus, or else the
// scene's "primary" button, as page.css draws it. Only Tab gives a game button the focus.

import { addChip, removeChip, selectChip } from "./betting.js";
import { byId, openDialog } from "./dom.js";
import { scene, state } from "./table.js";

const nextChip = ({ chips, selected_chip }) =>
  chips[(chips.indexOf(selected_chip) + 1) % chips.length];

const press = (button) => button && (() => button.click());

function boxCommand(box, isShifted) {
  if (scene() === "offers") {
    return press(byId(`offer-${state.view.round.phase === "switch" ? box - (box % 2) : box}`));
  }
  if (state.view.in_play || box >= state.view.piles.length) return null;
  return () => (isShifted ? removeChip(box) : addChip(box));
}

function commandFor(event) {
  const digit = /^(?:Digit|Numpad)([1-7])$/.exec(event.code)?.[1];
  if (digit) return boxCommand(digit - 1, event.shiftKey);
  const key = event.key.toUpperCase();
  if (key === "C" && !state.view.in_play) return () => selectChip(nextChip);
  if (key === "ENTER" && event.target.matches("button")) return null; // The browser presses it.
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")].filter(
    (node) => node.ariaKeyShortcuts.toUpperCase() === key,
  );
  return press(buttons.find((node) => node.ariaDisabled !== "true") ?? buttons[0]);
}

document.addEventListener("mousedown", (event) => {
  if (openDialog() || !event.target.closest("button")) return;
  event.preventDefault(); // The button would take the focus.
  document.activeElement.blur();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || !state.view || openDialog()) return;
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  document.activeElement.blur();
  if (!event.repeat) command();
});
