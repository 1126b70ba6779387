// The bar of buttons. Within a scene none comes or goes, so each keeps its place.

import { bet, selectChip } from "./betting.js";
import { byId, classes, div, el, fill } from "./dom.js";
import { isAffordable, mark, offered } from "./offers.js";
import { chip } from "./pieces.js";
import { showReceipts } from "./receipts.js";
import { Refusal, call } from "./server.js";
import { can, change, enqueue, post, say, scene, send, state, sweep } from "./table.js";
import { BUTTONS, NOTICES, money, price } from "./words.js";

// These risk nothing more, so they need not pause when the decision changes.
const QUICK = ["hit", "stand", "decline", "mark_all", "hint", "receipts", "new_bets", "clear_bets"];

/** A button that is off can still be pressed, so that `run` can say why it is off. */
function button(id, run, { isOn = true, caption } = {}) {
  const [label, key] = BUTTONS[id];
  return el(
    "button",
    {
      id,
      className: classes(
        key === "Enter" && isOn && "primary",
        QUICK.includes(id) && "quick",
        id === state.hint?.action && "hinted",
      ),
      ariaDisabled: String(!isOn),
      ariaKeyShortcuts: key,
      onclick: () => run(),
    },
    el("span", {}, label, el("kbd", { ariaHidden: "true" }, key)),
    caption && el("small", {}, caption),
  );
}

function trayChip(value) {
  const ariaPressed = String(value === state.view.selected_chip);
  const onclick = () => selectChip(() => value);
  const looks = { id: `chip-${value}`, className: "quick", ariaPressed };
  return el("button", { ...looks, onclick }, chip(value));
}

function bettingButtons() {
  const { chips, total_bet, last_bet } = state.view;
  const isResult = scene() === "result";
  const betting = (id) => button(id, () => bet(() => post(id)), { isOn: can(id) });
  const dealing = (id, stake) =>
    button(id, () => send(id), { isOn: can(id), caption: can(id) && `Bet ${money(stake)}` });
  return [
    el("div", { id: "tray", role: "group", ariaLabel: "Chips" }, chips.map(trayChip)),
    div(
      "row",
      isResult ? button("new_bets", sweep) : betting("clear_bets"),
      betting("double_bet"),
      betting("rebet"),
      dealing("rebet_and_deal", last_bet),
      dealing("deal", total_bet),
    ),
  ];
}

function offerButtons() {
  const boxes = state.marked;
  const confirm = () => (boxes.length ? send("accept_offers", { boxes }) : say(NOTICES.no_marks));
  return div(
    "row",
    button("mark_all", () => mark(offered()), { isOn: isAffordable(offered()) }),
    button("decline", () => send("accept_offers", { boxes: [] })),
    button("confirm", confirm, { isOn: boxes.length > 0 }),
  );
}

/** Every action that a hand in this game might get. */
function actionsOf(rules) {
  const powerDoubles = rules.power_double_totals.length > 0;
  const inGame = {
    hit: true,
    stand: true,
    double: rules.double_totals.length > 0 || rules.free_double_totals.length > 0,
    split: rules.max_hands > 1,
    power_split: rules.power_split_totals.length > 0,
    power_double: powerDoubles,
    keep: powerDoubles,
    replace: powerDoubles,
    rescue: rules.double_rescue,
    surrender: rules.surrender !== "none",
  };
  return Object.keys(inGame).filter((action) => inGame[action]);
}

function actionButton(action) {
  const { round, unaffordable, balance } = state.view;
  const choice = round.choices.find((each) => each.action === action);
  if (!choice) {
    // The library knows best why not, so ask it.
    const caption = unaffordable.some((each) => each.action === action) && "Low balance";
    return button(action, () => send("act", { action }), { isOn: false, caption });
  }
  const amount = choice.can_be_less && Number(choice.cost) > Number(balance) ? balance : undefined;
  const caption = amount ? `For less: ${money(amount)}` : price(choice);
  return button(action, () => send("act", { action, amount }), { caption });
}

function playingButtons() {
  const actions = actionsOf(state.rules);
  byId("buttons").style.setProperty("--half", Math.ceil(actions.length / 2));
  return div("row actions", actions.map(actionButton));
}

const askForHint = () =>
  enqueue(async () => {
    const hint = await call(`/${state.key}/hint`);
    if (hint.step !== state.view.step) throw new Refusal({ reason: "stale_step" });
    change({ hint });
  });

export function drawControls() {
  const draw = { offers: offerButtons, playing: playingButtons }[scene()] ?? bettingButtons;
  fill("buttons", draw());
  fill("helper", state.view.in_play ? button("hint", askForHint) : button("receipts", showReceipts));
}
