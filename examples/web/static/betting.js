// The betting circles, and putting chips on them and taking them off.

import { classes, div, el } from "./dom.js";
import { pile } from "./pieces.js";
import { Refusal } from "./server.js";
import { enqueue, post, state } from "./table.js";
import { money, title } from "./words.js";

const lastSideBet = new Map(); // By box: where its last chip went, if not on the bet itself.

export const bet = (work) => enqueue(work, { isBetting: true });

/** In Switch a pair of boxes needs equal bets, so its chips go on and off together. */
const isPaired = (sideBet) => state.rules.switch && !sideBet;

async function addToPair(box) {
  const { free_balance, selected_chip } = state.view;
  if (Number(free_balance) < 2 * Number(selected_chip)) {
    throw new Refusal({ error: "the balance does not cover that chip on both boxes" });
  }
  await post("add_chip_to_pair", { box });
  lastSideBet.delete(box ^ 1); // Its partner's.
}

export const addChip = (box, sideBet) =>
  bet(async () => {
    await (isPaired(sideBet) ? addToPair(box) : post("add_chip", { box, side_bet: sideBet }));
    lastSideBet.set(box, sideBet);
  });

const pilesOn = (box) =>
  [...state.view.piles, ...state.view.side_piles].filter((spot) => spot.box === box);

/** Take a chip off the pile given, or else off the one on this box that last got one. */
export const removeChip = (box, given) =>
  bet(async () => {
    const held = pilesOn(box).filter((spot) => spot.can_remove_chip);
    const spot = given ?? held.find(({ name }) => name === lastSideBet.get(box)) ?? held.at(-1);
    const command = isPaired(spot?.name) ? "remove_chip_from_pair" : "remove_chip";
    await post(command, { box, side_bet: spot?.name });
  });

export const selectChip = (choose) => bet(() => post("select_chip", { chip: choose(state.view) }));

function circle(spot) {
  const { box, name, amount } = spot;
  const place = `${name ? `${title(name, state.rules)} on ` : ""}box ${box + 1}`;
  const node = el(
    "button",
    {
      id: name ? `add-${box}-${name}` : `add-${box}`,
      className: classes("spot quick", name && "side"),
      ariaLabel: `Add a chip to ${place}, which has ${money(amount)}`,
      onclick: () => addChip(box, name),
      oncontextmenu: (event) => {
        event.preventDefault();
        removeChip(box, spot);
      },
    },
    spot.can_remove_chip ? pile(amount) : div("empty", name ? "+" : `${box + 1}`),
  );
  return name ? div("side-spot", div("side-name", title(name, state.rules)), node) : node;
}

export function bettingBox(box) {
  const [main, ...sides] = pilesOn(box);
  return div(
    "box betting",
    sides.length > 0 && div("side-spots", sides.map(circle)),
    circle(main),
    el(
      "button",
      {
        id: `remove-${box}`,
        className: "take-off quick",
        ariaLabel: `Take off a chip from box ${box + 1}`,
        disabled: !pilesOn(box).some((spot) => spot.can_remove_chip),
        onclick: () => removeChip(box),
      },
      "Take off",
    ),
  );
}
