/** The screen for a table's address: a form to join it, its waiting room, or the game. */

/** @import {Listed, View} from "../types.js" */

import { request, tablePath } from "../api.js";
import { deadEnd, frame, panel } from "../lobby/frame.js";
import { joinForm } from "../lobby/join.js";
import { waitingRoom } from "../lobby/waiting-room.js";
import { go, hideFromAddress, route } from "../route.js";
import { forgetTable, keepSeat, recall, seatTokens } from "../storage.js";
import { button, fill, h } from "../ui/dom.js";
import { closeSheets } from "../ui/sheet.js";
import { say } from "../words.js";
import { Device } from "./device.js";
import { GameScreen } from "./game.js";
import { openSeats } from "./host.js";

/** @param {string} table @param {string | null} token From a seat's link or one for watching. @param {AbortSignal} signal */
export async function tableScreen(table, token, signal) {
  if (token) {
    /** @type {View} */
    const view = await request(token, tablePath(table));
    // A television shows nobody's secrets, even if its browser is the host's or a player's.
    if (!view.you) return liveScreen(table, { tokens: [token], watching: true }, signal);
    if (keepSeat(table, view.title, token)) hideFromAddress("token");
  }
  const [tokens, { key, invite }] = [seatTokens(table), recall()];
  if (tokens.length || key) return liveScreen(table, { tokens, key, watching: false }, signal);
  if (!invite) return deadEnd(say("no_link"));
  /** @type {{tables: Listed[]}} */
  const { tables } = await request(invite, "tables");
  const open = tables.find(({ id }) => id === table);
  return open ? frame(null, panel(open.title, joinForm(table, open.title, invite))) : deadEnd(say("no_open_seat"));
}

/** @param {string} table @param {ConstructorParameters<typeof Device>[1]} credentials @param {AbortSignal} signal */
function liveScreen(table, credentials, signal) {
  const content = h("div");
  const banner = h("p", { class: "banner", role: "status" }, say("connecting"));
  /** @type {{element: HTMLElement, update: () => void} | undefined} */
  let shown;
  const update = () => {
    if (device.feeds.every((feed) => feed.over)) {
      closeSheets();
      banner.remove();
      return fill(content, gone(device));
    }
    if (!device.ready) return;
    banner.textContent = device.connected ? "" : say("reconnecting");
    if (!shown || (device.view.begun && !(shown instanceof GameScreen))) {
      closeSheets();
      shown = device.view.begun ? new GameScreen(device, signal) : waitingRoom(device);
      fill(content, shown.element);
      scrollTo(0, 0);
    }
    shown.update();
    if (route().has("links") && device.key) {
      hideFromAddress("links");
      openSeats(device);
    }
  };
  const device = new Device(table, credentials, update, signal);
  return h("div", "", banner, content);
}

/** The seats are kept until the person says so: the server may only have been started on another folder.
 * @param {Device} device
 */
function gone({ table, feeds, watching }) {
  const { over = "link_ended", token } = feeds.find((feed) => feed.over !== "link_ended") ?? feeds[0];
  const screen = deadEnd(say(over), true);
  // The socket says only that the game cannot be opened, and a request says why.
  if (over === "cannot_open")
    request(token, tablePath(table)).catch((error) =>
      screen.querySelector("[role=alert]")?.append(` ${error.message}`),
    );
  const forget = () => {
    forgetTable(table);
    go({});
  };
  if (!watching && seatTokens(table).length) screen.querySelector(".buttons")?.prepend(button(say("forget"), forget));
  return screen;
}
