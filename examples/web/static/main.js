// Opens the table, and redraws the page whenever its state changes.

import { drawCashier } from "./cashier.js";
import { drawControls } from "./controls.js";
import { byId, fill } from "./dom.js";
import { drawFairness } from "./fairness.js";
import { drawFelt } from "./felt.js";
import "./keys.js";
import { drawGames, drawRules } from "./menus.js";
import { drawReceipts } from "./receipts.js";
import { call } from "./server.js";
import "./slips.js";
import { drawStatus } from "./status.js";
import { changes, enqueue, refresh, state } from "./table.js";

const RETRY_MS = 2000;

changes.addEventListener("change", () => {
  byId("felt").ariaBusy = String(state.isBusy);
  for (const node of document.querySelectorAll(".notice")) {
    if (node.textContent !== state.notice) node.textContent = state.notice;
  }
  for (const opener of document.querySelectorAll("[data-opens]")) opener.disabled = !state.view;
  if (!state.view) return;
  document.title = state.rules.name;
  drawGames();
  drawRules();
  drawReceipts();
  drawCashier();
  drawFairness();
  drawStatus();
  drawControls();
  drawFelt(); // Last, since it fits itself to the room that the others leave.
});

// Another tab may have played while this one was hidden.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && state.view && !state.isBusy) enqueue(refresh);
});

async function openTable() {
  const { table, games } = await call(location.search);
  state.key = table;
  state.games = games;
  await refresh();
}

async function keepTrying() {
  try {
    await openTable();
  } catch (refusal) {
    fill("status", "The table did not open. Trying again…");
    setTimeout(enqueue, RETRY_MS, keepTrying);
    throw refusal;
  }
}

enqueue(keepTrying);
