/** Sheets to read: the rule book and the odds. */

/** @import {Device} from "./device.js" */

import { avatar, colorOf } from "../ui/avatar.js";
import { fill, h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { searchable } from "../ui/widgets.js";
import { language, say } from "../words.js";

/** @param {Device} device */
export async function openRules(device) {
  /** @type {{chapters: {title: string, paragraphs: string[]}[]}} */
  const { chapters } = await device.ask("rules");
  const sections = chapters
    .filter(({ paragraphs }) => paragraphs.length)
    .map(({ title, paragraphs }) =>
      h(
        "section",
        "chapter stack",
        h("h3", "", title),
        paragraphs.map((text) => h("p", "", text)),
      ),
    );
  openSheet(say("rule_book"), searchable(say("search"), sections), "tall");
}

/** @param {Device} device */
export async function openOdds(device) {
  const content = h("div", { class: "stack", role: "status" }, say("thinking"));
  openSheet(say("odds"), [content, h("p", "muted", say("odds_about"))]);
  /** @type {{odds: {name: string, chance: number}[]}} */
  const { odds } = await device.ask("odds").catch((error) => {
    fill(content);
    throw error;
  });
  const percent = new Intl.NumberFormat(language(), { style: "percent" });
  const rows = odds.map(({ name, chance }) =>
    h(
      "div",
      { class: "row chance", "--player": colorOf(device.view, name), "--chance": chance },
      avatar(device.view, name),
      h("span", "grow", name),
      h("b", "", percent.format(chance)),
    ),
  );
  fill(content, rows);
}
