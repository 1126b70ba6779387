// Sends clicks and keys to the server, and shows the view that comes back.

import { byId, el, fill } from "./dom.js";
import { chip, drawFelt } from "./felt.js";
import { BUTTONS, prompt, signed } from "./words.js";

const BETTING = ["clear_bets", "double_bet", "rebet", "rebet_and_deal", "deal"];
const BUY_IN = "500";

let tableUrl;
let view;
let hint;

// Talking to the server

async function call(url, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(url, body && post).catch(() => {
    throw new Error("the server does not answer");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Run one exchange at a time, then redraw. */
async function exchange(work) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  try {
    await work();
    fill("error");
  } catch (error) {
    fill("error", error.message);
    // Another tab may have moved the table on, or only the reply may have been lost.
    if (view) view = await call(tableUrl).catch(() => view);
  }
  document.body.ariaBusy = null;
  if (view) draw();
}

const send = (command, fields = {}) =>
  exchange(async () => {
    view = await call(`${tableUrl}/${command}`, { step: view.step, ...fields });
  });

const askForHint = () =>
  exchange(async () => {
    hint = await call(`${tableUrl}/hint`);
    if (hint.step !== view.step) throw new Error("the table has moved on");
  });

// Drawing

const hinted = () => hint?.step === view.step && hint.action;

function button(id, run, amount = "0") {
  const [label, key] = BUTTONS[id];
  const node = el(
    "button",
    // The second half of a double click would land on the next view's button.
    { id, ariaKeyShortcuts: key, onclick: (event) => event.detail > 1 || run() },
    label,
    amount !== "0" && el("small", {}, amount),
    el("kbd", { ariaHidden: "true" }, key),
  );
  node.classList.toggle("hinted", id === hinted());
  return node;
}

function legalButtons() {
  if (!view.in_play) {
    const commands = BETTING.filter((command) => view.available.includes(command));
    return commands.map((command) => button(command, () => send(command)));
  }
  const actions = view.round.choices.map(({ action, cost }) =>
    button(action, () => send("act", { action }), cost),
  );
  return [...actions, button("hint", askForHint)];
}

function trayChip(value) {
  return el(
    "button",
    {
      id: `chip-${value}`,
      ariaPressed: String(value === view.selected_chip),
      onclick: () => send("select_chip", { chip: value }),
    },
    chip(value, view),
  );
}

function status() {
  if (hinted()) return `Basic strategy says: ${BUTTONS[hinted()][0]}.`;
  if (view.in_play) return prompt(view.round);
  if (view.available.includes("deal")) return "Add more chips, or deal.";
  const last = view.round ? `Last round: ${signed(view.round.settlement.net)}. ` : "";
  return view.available.includes("add_chip")
    ? `${last}Click a circle to bet.`
    : `${last}The balance does not cover that chip.`;
}

const facts = (entries) =>
  Object.entries(entries).flatMap(([name, value]) => [
    el("dt", {}, name),
    el("dd", {}, value || "none"),
  ]);

function drawShoe() {
  const reveal = view.last_reveal;
  fill("shoe", facts({ Commitment: view.commitment, "Your seed": view.player_seed }));
  fill(
    "reveal",
    reveal &&
      facts({
        "Last shoe's commitment": reveal.commitment,
        "Last shoe's seed": reveal.seed,
        "Your seed for it": reveal.player_seed,
      }),
  );
  for (const command of ["set_player_seed", "change_shoe"]) {
    byId(command).disabled = !view.available.includes(command);
  }
}

function draw() {
  const focused = document.querySelector(":focus-visible")?.id;
  fill("balance", view.free_balance);
  fill("limits", view.min_bet && `Bets ${view.min_bet} to ${view.max_bet}`);
  fill("cashier", button("buy_in", () => send("buy_in", { amount: BUY_IN }), BUY_IN));
  drawFelt(view, send);
  fill("status", status());
  fill("tray", !view.in_play && view.chips.map(trayChip));
  fill("buttons", legalButtons());
  drawShoe();
  if (focused) byId(focused)?.focus(); // Someone who tabs keeps their place.
  document.querySelector(".hand.active")?.scrollIntoView({ block: "nearest" });
}

// A key presses a button on the page, so it can do no more than the mouse can.

function buttonFor(event) {
  const digit = /^(?:Digit|Numpad)([1-7])$/.exec(event.code)?.[1];
  if (digit) return byId(`${event.shiftKey ? "remove" : "add"}-${digit - 1}`);
  const key = event.key.toUpperCase();
  if (key === "C") {
    const selected = document.querySelector("#tray [aria-pressed=true]");
    return selected?.nextElementSibling ?? byId("tray").firstElementChild;
  }
  const shortcuts = [...document.querySelectorAll("[aria-keyshortcuts]")];
  return shortcuts.find((node) => node.ariaKeyShortcuts.toUpperCase() === key);
}

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(event.key === "Enter" ? "input, button, a, summary" : "input")) return;
  const target = buttonFor(event);
  if (!target) return;
  event.preventDefault();
  target.click();
});

byId("seed-form").onsubmit = (event) => {
  event.preventDefault();
  send("set_player_seed", { player_seed: byId("seed").value });
};
byId("change_shoe").onclick = () => send("change_shoe");

exchange(async () => {
  const games = await call("/api/tables");
  const wanted = new URLSearchParams(location.search).get("table");
  const game = games.find(({ key }) => key === wanted) ?? games[0];
  const link = ({ key, name }) =>
    el("a", { href: `?table=${key}`, ariaCurrent: key === game.key ? "page" : null }, name);
  document.title = game.name;
  fill("games", games.map(link));
  fill("name", game.name);
  fill("sheet", game.sheet.split("\n- ").slice(1).map((rule) => el("li", {}, rule)));
  tableUrl = `/api/tables/${game.key}`;
  view = await call(tableUrl);
});
