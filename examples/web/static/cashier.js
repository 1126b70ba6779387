// Buying in and cashing out.

import { byId, el, fill } from "./dom.js";
import { closeDialog } from "./menus.js";
import { can, enqueue, post, say, state } from "./table.js";

const USUAL_AMOUNTS = ["100", "500", "1000"];

function suggestion(label, amount) {
  const onclick = () => {
    byId("amount").value = amount;
  };
  return el("button", { onclick }, label);
}

export function drawCashier() {
  const { free_balance, in_play } = state.view;
  const limit = in_play ? " You can cash out when the round is over." : "";
  fill("balance", free_balance);
  fill("holdings", `You have ${free_balance} in play money.${limit}`);
  fill(
    "amounts",
    USUAL_AMOUNTS.map((amount) => suggestion(amount, amount)),
    can("cash_out") && suggestion("All I have", free_balance),
  );
  byId("cash_out").disabled = !can("cash_out");
}

byId("cashier-form").onsubmit = (event) => {
  event.preventDefault();
  const [command, amount] = [event.submitter.id, byId("amount").value.trim()];
  enqueue(async () => {
    await post(command, { amount });
    closeDialog();
    say(`You ${command === "buy_in" ? "bought in for" : "cashed out"} ${amount}.`);
  });
};
