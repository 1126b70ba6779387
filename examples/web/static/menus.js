// The header's dialogs, and the two that only list things: the games and the rules.

import { byId, el, fill } from "./dom.js";
import { say, state } from "./table.js";

const WITH_SIDE_BETS = "-side-bets";

export const closeDialog = () => document.querySelector("dialog[open]")?.close();

for (const opener of document.querySelectorAll("[data-opens]")) {
  const dialog = byId(opener.dataset.opens);
  opener.onclick = () => {
    opener.blur(); // Or the focus would come back here, and Enter would open it again.
    for (const form of dialog.querySelectorAll("form")) form.reset();
    dialog.showModal();
    say("");
  };
}

export function drawGames(games) {
  const link = ({ key }, text) =>
    el("a", { href: `?table=${key}`, ariaCurrent: key === state.key ? "page" : null }, text);
  const row = (game) => {
    const twin = games.find(({ key }) => key === game.key + WITH_SIDE_BETS);
    return el("li", {}, link(game, game.name), twin && link(twin, "Play with side bets"));
  };
  fill("game-list", games.filter(({ key }) => !key.endsWith(WITH_SIDE_BETS)).map(row));
}

export function drawRules({ name, sheet }) {
  const line = ({ code, text }) => el("li", { className: code }, text);
  fill("rules-name", name);
  fill("sheet", sheet.map(line));
}
