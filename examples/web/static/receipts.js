// The receipts dialog: each past round to download, and the command that checks it.

import { byId, el, fill, openDialog } from "./dom.js";
import { showDialog } from "./menus.js";
import { call } from "./server.js";
import { can, enqueue, post, state } from "./table.js";
import { signed } from "./words.js";

let rounds = []; // The last comes first.

async function load(query = "") {
  const page = await call(`/${state.key}/receipts${query}`);
  rounds = query ? [...rounds, ...page] : page;
}

export const showReceipts = () =>
  enqueue(async () => {
    await load();
    if (!openDialog()) showDialog("past");
  });

function row({ number, game, net, seed }) {
  const file = `round-${number}.json`;
  const href = `/api/tables/${state.key}/receipts/${number}`;
  return el(
    "li",
    {},
    el("a", { href }, file),
    ` ${game}, net ${signed(net)}`,
    seed
      ? el("code", {}, `blackjack-rules verify ${file} --seed ${seed}`)
      : el("p", {}, "Its seed is secret while the shoe lasts."),
  );
}

export function drawReceipts() {
  fill("rounds", rounds.length ? rounds.map(row) : el("li", {}, "None yet: play a round."));
  byId("reveal_seed").hidden = !(rounds.length && !rounds[0].seed && can("change_shoe"));
  byId("earlier").hidden = !(rounds.at(-1)?.number > 1);
}

byId("earlier").onclick = () => enqueue(() => load(`?up_to=${rounds.at(-1).number - 1}`));

byId("reveal_seed").onclick = () =>
  enqueue(async () => {
    await post("change_shoe");
    await load();
  });
