/** A table whose seats are still being taken. */

/** @import {Seat, View} from "../types.js" */
/** @import {Device} from "../table/device.js" */

import { recall } from "../storage.js";
import { avatar } from "../ui/avatar.js";
import { button, h, refill } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { say } from "../words.js";
import { frame, panel } from "./frame.js";
import { joinForm } from "./join.js";
import { sharedLink } from "./share.js";

/** @param {Device} device */
export function waitingRoom(device) {
  const { key, table, view } = device;
  const credential = !device.watching && (key ?? recall().invite);
  const seats = h("ul", "stack");
  const hostButtons = h(
    "div",
    "buttons",
    button(say("add_seat"), () => device.host("seats", {})),
    button(say("start_now"), () => device.host("start", {}), "primary"),
  );
  const element = frame(
    view.title,
    key && panel(say("scan_to_join"), sharedLink(key, { table })),
    panel(
      say("players"),
      seats,
      credential && joinForm(table, view.title, credential),
      h("p", "muted", say("begins_when_full")),
      key && hostButtons,
    ),
  );
  const update = () => {
    const now = device.view;
    refill(seats, [now.seats, device.names], () => now.seats.map((seat, at) => seatRow(device, now, seat, at)));
  };
  return { element, update };
}

/** @param {Device} device @param {View} view @param {Seat} seat @param {number} at */
function seatRow(device, view, { name, bot }, at) {
  const remove = () => device.host(`seats/${at}`, undefined, "DELETE");
  return h(
    "li",
    "row seat",
    name ? avatar(view, name) : h("span", "avatar vacant"),
    h("span", name ? "grow" : "grow muted", name ?? say("open_seat")),
    bot && icon("bot", say("bot")),
    name && device.names.includes(name) && h("span", "tag", say("this_device")),
    device.key && iconButton("close", say("remove_seat", { number: at + 1 }), remove),
  );
}
