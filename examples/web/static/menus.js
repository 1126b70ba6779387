// Opening dialogs, and the two that list things: the games and the rules.

import { byId, closeDialog, el, fill } from "./dom.js";
import { enqueue, post, say, state } from "./table.js";
import { money } from "./words.js";

const WITH_SIDE_BETS = "-side-bets";

export function showDialog(id) {
  document.activeElement.blur(); // Or the focus would come back to it with the dialog's close.
  for (const form of byId(id).querySelectorAll("form")) form.reset();
  byId(id).showModal();
  say("");
}

for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.onclick = () => showDialog(opener.dataset.opens);
}

const changeGame = (game) =>
  enqueue(async () => {
    await post("set_rules", { game });
    closeDialog();
    const { cleared } = state.view;
    if (Number(cleared)) say(`Bets of ${money(cleared)} did not fit this game, and are yours again.`);
  });

export function drawGames() {
  const { games, rules, view } = state;
  const choice = ({ key, name }, label) => {
    const hasSideBets = key.endsWith(WITH_SIDE_BETS);
    const isCurrent = name === rules.name && hasSideBets === view.side_piles.length > 0;
    const looks = { id: `game-${key}`, ariaCurrent: String(isCurrent), disabled: view.in_play };
    return el("button", { ...looks, onclick: () => changeGame(key) }, label);
  };
  const row = (game) => {
    const twin = games.find(({ key }) => key === game.key + WITH_SIDE_BETS);
    return el("li", {}, choice(game, game.name), twin && choice(twin, "With side bets"));
  };
  fill("game-list", games.filter(({ key }) => !key.endsWith(WITH_SIDE_BETS)).map(row));
  fill("games-note", view.in_play ? "Finish this round first." : "Your balance goes with you.");
}

export function drawRules() {
  const line = ({ code, text }) => el("li", { className: code }, text);
  fill("rules-name", state.rules.name);
  fill("sheet", state.rules.sheet.map(line));
}
