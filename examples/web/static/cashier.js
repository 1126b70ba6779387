// Buying in and cashing out.

import { byId, closeDialog, el, fill } from "./dom.js";
import { can, enqueue, isOutOfTouch, post, say, state } from "./table.js";
import { money } from "./words.js";

const USUAL_AMOUNTS = ["100", "500", "1000"];
const IN_THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/; // Not "12,50", which is no 1250.

const form = byId("cashier-form");

/** Choose the button that Enter presses from the amount's field. */
function prefer(command) {
  for (const id of ["buy_in", "cash_out"]) byId(id).classList.toggle("primary", id === command);
}

/** A button that fills in an amount, and lights the button that it is meant for. */
function suggestion(label, amount, command) {
  const onclick = () => {
    byId("amount").value = money(amount);
    prefer(command);
    byId(command).focus();
  };
  return el("button", { onclick }, label);
}

export function drawCashier() {
  const { free_balance, total_bet, in_play } = state.view;
  const bets = Number(total_bet) ? `, besides ${money(total_bet)} on the felt` : "";
  const limit = in_play ? " You can cash out when the round is over." : "";
  fill("balance", money(free_balance));
  fill("holdings", `You have ${money(free_balance)} in play money${bets}.${limit}`);
  fill(
    "amounts",
    USUAL_AMOUNTS.map((amount) => suggestion(amount, amount, "buy_in")),
    can("cash_out") && suggestion("All I have", free_balance, "cash_out"),
  );
  byId("cash_out").disabled = !can("cash_out");
}

function typedAmount() {
  const text = byId("amount").value.trim();
  return IN_THOUSANDS.test(text) ? text.replaceAll(",", "") : text;
}

function transfer(command, amount) {
  const [sign, verb] = command === "buy_in" ? [1, "bought in for"] : [-1, "cashed out"];
  const done = `You ${verb} ${money(amount)}.`;
  const expected = Number(state.view.balance) + sign * Number(amount);
  const hasArrived = () => Number(state.view.balance).toFixed(6) === expected.toFixed(6);
  const work = async () => {
    try {
      await post(command, { amount });
    } catch (refusal) {
      if (isOutOfTouch(refusal)) closeDialog(); // It may have gone through, so do not ask again.
      throw refusal;
    }
    closeDialog();
    say(done);
  };
  enqueue(work, { ifLost: () => hasArrived() && done });
}

form.onreset = () => prefer("buy_in");

form.onsubmit = (event) => {
  event.preventDefault();
  prefer(event.submitter.id); // If it is refused, Enter after a correction tries the same again.
  transfer(event.submitter.id, typedAmount());
};

byId("amount").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // The form would press its first button, whichever is lit.
  form.querySelector(".primary").click();
};
