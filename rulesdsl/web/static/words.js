/** The page's own words. Those of a game come from the server, in the same language. */

import { recall } from "./storage.js";
import { en } from "./words/en.js";
import { ja } from "./words/ja.js";

export function language() {
  return (recall().lang ?? navigator.language).startsWith("ja") ? "ja" : "en";
}

/** @param {keyof typeof en} phrase @param {Record<string, string | number>} [values] */
export function say(phrase, values = {}) {
  const words = document.documentElement.lang === "ja" ? ja : en;
  return words[phrase].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat(document.documentElement.lang).format(names);
}
