// Stops input that the player did not mean: the second half of a double click or a double Enter.

import { say } from "./table.js";
import { NOTICES } from "./words.js";

const DOUBLE_MS = 600; // A second press this soon may be half of a double.
const DELIBERATE_MS = 300; // A second click this late may be a new decision.
const NEAR_PX = 24;

const STACKS = ".spot, .take-off, #tray button, #double_bet"; // Made to be clicked quickly.
const STAKES_NOTHING = "#hit, #stand, #keep, #decline, .offer";

let lastClick = null;
let enterInDialogAt = -Infinity;

const inDialog = (node) => Boolean(node?.closest("dialog"));

function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}

function isSlip(click, button) {
  const isCounted = click.detail > 1; // The system counts slow clicks too, and some phones none.
  if (!lastClick) return isCounted;
  const wait = click.timeStamp - lastClick.timeStamp;
  const isNear = Math.hypot(click.x - lastClick.x, click.y - lastClick.y) < NEAR_PX;
  const hasLeftDialog = inDialog(lastClick.button) && !inDialog(button);
  if (hasLeftDialog && isNear && wait < DOUBLE_MS) return true;
  if (!isCounted) return false;
  if (button.id !== lastClick.button.id) return isNear; // It came under the pointer unseen.
  if (button.matches(STACKS)) return false;
  return !button.matches(STAKES_NOTHING) || wait < DELIBERATE_MS;
}

function checkClick(event) {
  const button = event.target.closest("button");
  if (!button || !event.detail) return; // A key's click has a count of 0.
  if (isSlip(event, button)) {
    stop(event);
    if (!inDialog(lastClick?.button)) say(NOTICES.double_click); // A dialog's own notice stays.
  } else {
    lastClick = { button, x: event.x, y: event.y, timeStamp: event.timeStamp };
  }
}

function checkKey(event) {
  if (event.key !== "Enter") enterInDialogAt = -Infinity;
  else if (event.repeat) stop(event);
  else if (document.querySelector("dialog[open]")) enterInDialogAt = event.timeStamp;
  else if (event.timeStamp - enterInDialogAt < DOUBLE_MS) stop(event);
}

addEventListener("click", checkClick, { capture: true });
addEventListener("keydown", checkKey, { capture: true });
