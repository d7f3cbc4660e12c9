/** What this device remembers: its credentials and its person's preferences. */

/**
 * @typedef {object} Remembered
 * @property {string} [key] The host's key.
 * @property {string} [invite]
 * @property {Record<string, {title: string, tokens: string[]}>} [tables] The seats held, by table.
 * @property {string} [name] The name last played under.
 * @property {string} [lang]
 * @property {string} [theme]
 */

const ITEM = "monorules";

/** @type {Remembered} Stands in where a browser refuses to store anything. */
let unstored = {};

/** @returns {Remembered} */
export function recall() {
  try {
    return { ...JSON.parse(localStorage.getItem(ITEM) ?? "{}"), ...unstored };
  } catch {
    return unstored;
  }
}

/**
 * @param {Remembered} changes
 * @returns {boolean} Whether they will outlast a reload.
 */
export function remember(changes) {
  const all = { ...recall(), ...changes };
  try {
    localStorage.setItem(ITEM, JSON.stringify(all));
    unstored = {};
    return true;
  } catch {
    unstored = all;
    return false;
  }
}

/** @param {string} table */
export function seatTokens(table) {
  return recall().tables?.[table]?.tokens ?? [];
}

/** @param {string} table @param {string} title @param {string} token */
export function keepSeat(table, title, token) {
  const tokens = [...new Set([...seatTokens(table), token])];
  return remember({ tables: { ...recall().tables, [table]: { title, tokens } } });
}

/** @param {string} table */
export function forgetTable(table) {
  const { [table]: _, ...others } = recall().tables ?? {};
  remember({ tables: others });
}
