/** A link, as a code to scan and as text to copy. */

import { request } from "../api.js";
import { address } from "../route.js";
import { button, fill, h, svg } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { say } from "../words.js";

const QUIET_ZONE = 4;

/** @param {string[]} rows Of 0 and 1. */
function qrCode(rows) {
  const dots = rows.flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg("svg", { class: "qr", viewBox, role: "img", "aria-label": say("qr") }, svg("path", { d: dots.join("") }));
}

/** @param {HTMLInputElement} box */
async function copy(box) {
  box.select();
  // Browsers give the clipboard only to pages served over TLS or from this machine.
  if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
  else if (!document.execCommand("copy")) return;
  toast(say("copied"));
}

/** @param {string} key @param {Record<string, string>} to With no `token`, the link holds the invite. */
export function sharedLink(key, to) {
  const element = h("div", "share stack");
  request(key, "server").then(async ({ join_url: joinUrl, invite, reachable }) => {
    // A host who came through a proxy or a tunnel knows an address that the server does not.
    const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    const link = new URL(address(to.token ? to : { invite, ...to }), local ? joinUrl : location.href).href;
    const box = h("input", { readonly: true, value: link, "aria-label": say("link") });
    fill(
      element,
      qrCode((await request(key, "qr", { text: link })).rows),
      h(
        "div",
        "row",
        box,
        button(say("copy"), () => copy(box)),
      ),
      local && !reachable && h("p", "note", say("loopback")),
    );
  });
  return element;
}
