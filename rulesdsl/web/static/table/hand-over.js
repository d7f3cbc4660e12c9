/** Covers the screen while a shared device passes to another seat, in a game with secrets. */

/** @import {View} from "../types.js" */

import { avatar } from "../ui/avatar.js";
import { button } from "../ui/dom.js";
import { closeSheets, openSheet } from "../ui/sheet.js";
import { say } from "../words.js";

/** What a seat may not know of another shows as `?`. @param {View} view */
function hasSecrets({ players, question }) {
  const hidden = players.some((player) => [...player.standing, ...player.holdings].some(({ text }) => text === "?"));
  return hidden || (question?.kind === "decision" && question.actions.some((action) => action.secret));
}

/** @param {View} view That of the seat which the device passes to. */
export function handOver(view) {
  closeSheets(".curtain");
  if (!view.you || !hasSecrets(view)) return;
  closeSheets();
  const name = view.you;
  const lift = button(say("i_am", { name }), (event) => event.detail < 2 && sheet.close(), "primary large");
  const sheet = openSheet(say("pass_to", { name }), [avatar(view, name), lift], "curtain");
}
