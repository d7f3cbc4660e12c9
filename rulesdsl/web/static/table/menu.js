/** The menu of a game. */

/** @import {Device} from "./device.js" */

import { go } from "../route.js";
import { button, h } from "../ui/dom.js";
import { preferences } from "../ui/preferences.js";
import { openSheet } from "../ui/sheet.js";
import { say } from "../words.js";
import { standings } from "./players.js";

/** @param {Device} device */
export function openMenu(device) {
  openSheet(say("menu"), [
    h("h3", "", say("standings")),
    standings(device.view),
    preferences(),
    h("p", "muted keys", say("keys")),
    button(say("home"), () => go({})),
  ]);
}
