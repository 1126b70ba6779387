// The page's copy of the table, and the queue of input that is on its way to the server.

import { Refusal, call } from "./server.js";
import { witness } from "./witness.js";
import { NOTICES, explain } from "./words.js";

const SLOW_MS = 1000;

export const state = {
  key: null,
  games: [],
  rules: null,
  view: null,
  marked: [], // The boxes whose offers will be accepted.
  hint: null,
  sweptCards: null, // Those of the last round, once they have made way for new bets.
  notice: "",
  isBusy: false,
  isSlow: false,
};

export const changes = new EventTarget();

export function change(fields) {
  Object.assign(state, fields);
  changes.dispatchEvent(new Event("change"));
}

export const say = (notice) => change({ notice });

export const can = (command) => state.view.available.includes(command);

const cardsOf = (round) => String(round?.cards_dealt);

/** What the table is showing: betting, offers, playing or result. */
export function scene() {
  const { in_play, round } = state.view;
  if (in_play) return round.boxes.some((box) => box.offer) ? "offers" : "playing";
  return round && cardsOf(round) !== state.sweptCards ? "result" : "betting";
}

export const sweep = () => change({ sweptCards: cardsOf(state.view.round), notice: "" });

let awaitedCheck = null; // That of work whose reply was lost, until the table is seen again.

function show(view, follows) {
  awaitedCheck = null;
  witness(state.key, view, follows);
  const [now, before] = [view.round, state.view?.round];
  if (view.total_bet !== "0") state.sweptCards = cardsOf(now);
  if (cardsOf(now) !== cardsOf(before) || now?.phase !== before?.phase) state.marked = [];
  change({ view, rules: view.rules, hint: null });
}

export const refresh = async () => show(await call(`/${state.key}`));

/** Call one of the table's methods. The step makes sure that it acts on the view shown. */
export async function post(command, fields) {
  const { step } = state.view;
  show(await call(`/${state.key}/${command}`, { step, ...fields }), step);
}

const queue = [];

/**
 * Run some work after what is already waiting. Only betting may be followed: input that came
 * behind anything else was decided before its outcome could be seen. If the reply is lost,
 * `ifLost` is asked whether the table shows the work done, and returns the words to say so.
 */
export function enqueue(work, { isBetting = false, ifLost } = {}) {
  if (queue.some((task) => !task.isBetting)) return say(NOTICES.too_soon);
  queue.push({ work, isBetting, ifLost });
  change({ notice: "", isBusy: true });
  if (queue.length === 1) drain();
}

export const send = (command, fields) => enqueue(() => post(command, fields));

async function drain() {
  const timer = setTimeout(() => change({ isSlow: true }), SLOW_MS);
  try {
    for (; queue.length; queue.shift()) await queue[0].work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    queue[0].isBetting = false; // What was waiting is dropped, so let nothing join it.
    say(await recover(error, queue[0].ifLost));
  } finally {
    queue.length = 0;
    clearTimeout(timer);
    change({ isBusy: false, isSlow: false });
  }
}

/** Whether a refusal means that the page may be behind the server. */
export const isOutOfTouch = ({ reason }) => ["no_answer", "stale_step"].includes(reason);

/** Catch up with the server where the page may be behind, and return what to tell the player. */
async function recover(refusal, ifLost) {
  if (!state.view || !isOutOfTouch(refusal)) return explain(refusal, state);
  if (refusal.reason === "no_answer") awaitedCheck ??= ifLost;
  const [{ step }, awaited] = [state.view, awaitedCheck];
  try {
    await refresh();
  } catch {
    return NOTICES.unknown;
  }
  const done = state.view.step !== step && awaited?.();
  if (done) return `${done} Only the reply was lost.`;
  if (refusal.reason === "stale_step") return NOTICES.moved_on;
  return state.view.step === step ? NOTICES.not_received : NOTICES.reply_lost;
}
