/** Asking to act out of turn. */

/** @import {Device} from "./device.js" */

import { button } from "../ui/dom.js";
import { say } from "../words.js";

/** Null for an onlooker, and in a game with no business between turns. @param {Device} device */
export function floorButton(device) {
  const { floor, you, players } = device.view;
  if (!floor || device.view.stopped || !players.some(({ name, out }) => name === you && !out)) return null;
  const toggle = () => device.ask("floor", { wanted: !floor.wanted });
  return button(say(floor.wanted ? "leave_floor" : "take_floor"), toggle, { class: "floor", "data-key": "floor" });
}
