/** Picking a number: among a few, from a range, or as a bid. */

/** @import {Action, Choices} from "../types.js" */
/** @import {Device} from "./device.js" */

import { button, form, h } from "../ui/dom.js";
import { say } from "../words.js";

const FEW = 8;

/** @param {Pick<Choices, "label" | "low" | "high">} choices @param {number} value */
export function numberBox({ label, low, high }, value) {
  const box = h("input", {
    type: "number",
    min: low,
    max: high,
    value,
    required: true,
    "aria-label": label,
    "data-key": label,
  });
  if (low >= 0) box.inputMode = "numeric";
  box.addEventListener("focus", () => box.select());
  return box;
}

/** @param {Choices} choices @param {string} verb @param {(amount: number) => unknown} take */
export function amountPicker(choices, verb, take) {
  const { label, low, high } = choices;
  if (high - low < FEW) {
    const amounts = Array.from({ length: high - low + 1 }, (_, at) => low + at);
    return h(
      "div",
      "stack",
      h("p", "muted", verb === say("next") ? label : `${verb}: ${label}`),
      amountButtons(label, amounts, take),
    );
  }
  const box = numberBox(choices, low);
  const slider = h("input", { type: "range", min: low, max: high, value: low, "aria-label": label });
  slider.addEventListener("input", () => {
    box.value = slider.value;
  });
  box.addEventListener("input", () => {
    slider.value = box.value;
  });
  return form(
    () => take(box.valueAsNumber),
    "stack",
    h("div", "row", h("small", "", String(low)), slider, h("small", "", String(high))),
    h("div", "row", box, h("button", "primary grow", verb)),
  );
}

/** @param {string} label @param {number[]} amounts @param {(amount: number) => unknown} take */
function amountButtons(label, amounts, take) {
  const buttons = amounts.map((amount) =>
    button(String(amount), () => take(amount), { "aria-label": `${label}: ${amount}` }),
  );
  return h("div", "buttons amounts", buttons);
}

/** The least bid, and round sums above it in steps that suit what the bidder has. @param {Choices} choices */
function quickRaises({ low, high }) {
  const unit = 10 ** Math.max(0, Math.round(Math.log10(Math.max(1, high))) - 2);
  const amounts = [low];
  for (const step of [unit, 5 * unit, 10 * unit]) {
    amounts.push((Math.floor(amounts[amounts.length - 1] / step) + 1) * step);
  }
  return amounts.filter((amount) => amount <= high);
}

/** @param {Device} device @param {Action} action @param {Choices} choices @param {(amount: number) => unknown} take */
export function bidPicker(device, { action, label }, choices, take) {
  const box = numberBox(choices, choices.low);
  const stand = () => box.reportValidity() && device.play({ action, most: box.valueAsNumber }, "standing");
  return form(
    () => take(box.valueAsNumber),
    "stack bid",
    amountButtons(label, quickRaises(choices), take),
    h("div", "row", box, h("button", "", label), button(say("bid_up_to"), stand, { title: say("bid_up_to_about") })),
  );
}
