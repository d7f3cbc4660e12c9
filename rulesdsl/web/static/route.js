/** The page's address. All of it stands after the `#`, so that no credential reaches a log. */

export function route() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {Record<string, string>} to */
export function address(to) {
  return `#${new URLSearchParams(to)}`;
}

/** Draws the screen for an address, even if it is the present one. @param {Record<string, string>} to */
export function go(to) {
  if (address(to) === (location.hash || "#")) redraw();
  else location.hash = address(to);
}

export function redraw() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Takes a credential out of the address, where it could be read or passed on by mistake. @param {string} name */
export function hideFromAddress(name) {
  const rest = route();
  rest.delete(name);
  history.replaceState(null, "", `#${rest}`);
}
