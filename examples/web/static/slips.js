// Keeps a press that was meant for one decision from answering the next.
//
// Every key and tap ends in a click on a button, and every click passes through here. Whenever the
// decision changes, the game's buttons pause. Only those marked "quick" go on working, so a new
// button is safe unless it asks not to be.

import { openDialog } from "./dom.js";
import { changes, say, state } from "./table.js";
import { NOTICES } from "./words.js";

const PAUSE_MS = 600;
const DOUBLE_CLICK_MS = 300; // A second click that comes later may be a new decision.
const NEAR_PX = 24;

let decision = null;
let pause = null; // The timer that will end it.
let lastTap = null;

/** What the player is being asked. Placing bets is one decision, however many chips it takes. */
function currentDecision() {
  const { in_play, step, round, events } = state.view;
  const play = [round?.cards_dealt, events.length, in_play && step];
  return JSON.stringify([state.rules.name, play, openDialog()?.id]);
}

function startPause() {
  clearTimeout(pause);
  document.body.classList.add("paused");
  pause = setTimeout(() => {
    pause = null;
    document.body.classList.remove("paused");
  }, PAUSE_MS);
}

function watchDecision() {
  if (!state.view || decision === currentDecision()) return;
  decision = currentDecision();
  startPause();
  if (!openDialog()) document.activeElement.blur(); // Or Enter would repeat the last answer.
}

/** Whether a tap is the second of two on one spot, where the first has changed what lies there. */
function isSecondTap(tap, button) {
  if (!lastTap || Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) > NEAR_PX) return false;
  if (button !== lastTap.button) return true;
  const isDoubleClick = tap.detail > 1 && tap.timeStamp - lastTap.timeStamp < DOUBLE_CLICK_MS;
  return isDoubleClick && button.matches(".actions button");
}

function checkClick(event) {
  const button = event.target.closest("button");
  if (!button) return;
  const isTap = event.detail > 0; // A key's click has a count of 0.
  const mustWait = !button.matches(".quick, header button, dialog button");
  if (pause && (mustWait || (isTap && isSecondTap(event, button)))) {
    event.preventDefault();
    event.stopPropagation();
    if (!state.notice) say(NOTICES.just_changed); // What the first press said matters more.
  } else if (isTap) {
    lastTap = { button, x: event.x, y: event.y, timeStamp: event.timeStamp };
  }
}

addEventListener("click", checkClick, { capture: true });
changes.addEventListener("change", watchDecision);
// A dialog's own "close" event comes late enough for a key to get in first.
new MutationObserver(watchDecision).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});
