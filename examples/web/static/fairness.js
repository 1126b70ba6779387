// The fairness dialog: the player's seed, and the check of the last shoe.

import { byId, closeDialog, el, fill } from "./dom.js";
import { commitmentTo, deals } from "./shuffle.js";
import { can, enqueue, post, say, send, state } from "./table.js";
import { makeup, retiredShoe } from "./witness.js";

let verifiedReveal;

const facts = (entries) =>
  Object.entries(entries).map(([name, value]) => [
    el("dt", {}, name),
    el("dd", {}, value || "none"),
  ]);

export function drawFairness() {
  const { commitment, player_seed, last_reveal: reveal } = state.view;
  fill("shoe", facts({ Commitment: commitment, "Your seed": player_seed }));
  fill(
    "reveal",
    reveal
      ? facts({
          Commitment: reveal.commitment,
          "Table's seed": reveal.seed,
          "Your seed": reveal.player_seed,
        })
      : el("dt", {}, "None yet."),
  );
  for (const command of ["set_player_seed", "change_shoe"]) byId(command).disabled = !can(command);
  byId("verify").disabled = !reveal;
  if (JSON.stringify(reveal) !== verifiedReveal) fill("verdict");
}

/** Hold a reveal to what this browser saw. Returns each claim, and whether it is true. */
async function check(reveal, seen) {
  const count = seen.rounds.flat().filter(Boolean).length;
  const isCommitted = [reveal.commitment, await commitmentTo(reveal.seed)].every(
    (commitment) => commitment === seen.commitment,
  );
  const isOurs = reveal.player_seed === seen.player_seed && makeup(reveal) === seen.makeup;
  return [
    ["The seed fits the commitment shown before the deal", isCommitted],
    ["The shoe has your seed and its game's decks", isOurs],
    [
      `The shuffle gives the ${count} cards that you saw`,
      isOurs && (await deals(reveal, seen.rounds)),
    ],
  ];
}

async function verdict(reveal, seen) {
  if (!seen || seen.hasGaps) {
    return el("p", {}, "Not checked: this browser did not see all of that shoe.");
  }
  const claims = await check(reveal, seen);
  const isFair = claims.every(([, holds]) => holds);
  const tone = (holds) => ({ className: holds ? "passed" : "failed" });
  return [
    el("strong", tone(isFair), isFair ? "Verified" : "Failed"),
    claims.map(([claim, holds]) => el("p", tone(holds), `${claim}: ${holds ? "yes" : "no"}.`)),
  ];
}

byId("verify").onclick = async () => {
  const reveal = state.view.last_reveal;
  verifiedReveal = JSON.stringify(reveal);
  fill("verdict", await verdict(reveal, retiredShoe(state.key)));
  byId("verdict").scrollIntoView({ block: "nearest" });
};

byId("change_shoe").onclick = () => send("change_shoe");

byId("seed-form").onsubmit = (event) => {
  event.preventDefault();
  const player_seed = byId("seed").value;
  if (!player_seed.trim()) return say("Type a seed first: nothing was mixed in.");
  enqueue(async () => {
    await post("set_player_seed", { player_seed });
    closeDialog();
    say("Your seed is mixed into this shoe, and no later one.");
  });
};
