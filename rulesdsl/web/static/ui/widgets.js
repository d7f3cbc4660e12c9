/** Small parts that several screens use. */

/** @import {Line} from "../types.js" */
/** @import {Child} from "./dom.js" */

import { h } from "./dom.js";

let groups = 0;

/**
 * One choice among a few, side by side.
 * @param {string} label @param {Record<string, string>} options @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function segments(label, options, chosen, choose) {
  const name = `segments-${groups++}`;
  const radios = Object.entries(options).map(([value, text]) =>
    h(
      "label",
      "",
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => choose(value) }),
      h("span", "", text),
    ),
  );
  return h("div", { class: "segments", role: "radiogroup", "aria-label": label }, radios);
}

/** @param {Child} label @param {string} about @param {boolean} checked @param {(on: boolean) => unknown} change */
export function tickBox(label, about, checked, change) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return h("label", "tick", box, h("span", "", h("b", "", label), about && h("small", "", about)));
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", "field", h("span", "", label), control);
}

/** @param {string} label @param {[string, string][]} options @param {string} chosen @param {(value: string) => unknown} choose */
export function dropDown(label, options, chosen, choose) {
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { "aria-label": label, "data-key": label, onchange: () => choose(select.value) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return select;
}

/** @param {Line[]} lines @param {string} [className] */
export function facts(lines, className = "facts") {
  const pairs = lines.map(({ label, text }) => h("div", "", h("dt", "", label), h("dd", "", text)));
  return h("dl", className, pairs);
}

/** A list that a box above it narrows down.
 * @param {string} label @param {HTMLElement[]} items Each is found by its text and its `data-words`.
 */
export function searchable(label, items) {
  /** @param {string} text */
  const plain = (text) => text.normalize("NFKC").toLowerCase();
  const narrow = () => {
    const words = plain(box.value).split(/\s+/);
    for (const item of items) {
      const text = plain(`${item.textContent} ${item.dataset.words ?? ""}`);
      item.hidden = !words.every((word) => text.includes(word));
    }
  };
  const box = h("input", { type: "search", placeholder: label, "aria-label": label, oninput: narrow });
  return [box, ...items];
}
