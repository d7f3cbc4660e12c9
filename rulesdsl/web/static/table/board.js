/** The board: a button for each square, with the links and the tokens over them. */

/** @import {Row, Square, View} from "../types.js" */

import { avatar, colorOf } from "../ui/avatar.js";
import { button, h, refill, set } from "../ui/dom.js";
import { listed, say } from "../words.js";
import { layOut } from "./layout.js";
import { linkLines } from "./links.js";
import { Tokens } from "./tokens.js";

const MOST_PIECES = 5;
const SHORT_NAME = 3;
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class Board {
  /** @type {{rows: Row[], pick: (row: Row) => void} | null} */
  #picking = null;

  /** @param {View} view @param {HTMLElement} stage @param {(id: string) => void} showSquare */
  constructor(view, stage, showSquare) {
    const layout = layOut(view.board);
    this.ids = view.squares.map(({ id }) => id);
    this.tokens = new Tokens(view, layout);
    this.squares = this.ids.map((id, at) => {
      const { row, column, side } = layout.spots[at];
      const tapped = () => {
        const row = this.#picking?.rows.find((each) => each.id === id);
        if (row) this.#picking?.pick(row);
        else showSquare(id);
      };
      const place = { "--row": row + 1, "--column": column + 1, "--longest": longestWord(view.squares[at].name) };
      return button("", tapped, { class: `square ${side}`, "data-square": id, tabindex: at ? -1 : 0, ...place });
    });
    /** @param {number[]} sizes */
    const tracks = (sizes) => sizes.map((size) => `minmax(0, ${size}fr)`).join(" ");
    const board = h(
      "div",
      {
        class: "board",
        role: "group",
        "aria-label": say("board"),
        "--columns": tracks(layout.widths),
        "--rows": tracks(layout.heights),
      },
      this.squares,
      view.board.ring && stage,
      linkLines(view, layout),
      this.tokens.element,
    );
    board.addEventListener("keydown", (event) => this.#step(event));
    this.window = h("div", "board-window", board);
    const shape = view.board.ring ? "ring" : this.ids.length ? "track" : "boardless";
    this.element = h(
      "div",
      { class: `play-area ${shape}`, "--across": layout.width, "--down": layout.height },
      this.ids.length > 0 && this.window,
      !view.board.ring && stage,
    );
  }

  /** @param {View} view @returns {number} For how many milliseconds tokens will be moving. */
  update(view) {
    const subjects = view.question?.kind === "decision" ? Object.values(view.question.args) : [];
    for (const [at, square] of view.squares.entries()) {
      const element = this.squares[at];
      const here = view.players.filter(({ place }) => place === square.id).map(({ name }) => name);
      const sign = view.players.find(({ name }) => name === square.owner)?.token;
      element.classList.toggle("subject", subjects.includes(square.id));
      if (!refill(element, [square, here, sign], () => face(view, square))) continue;
      element.classList.toggle("dimmed", square.dimmed);
      element.classList.toggle("owned", square.owner !== null);
      set(element, {
        "--color": square.color,
        "--owner": colorOf(view, square.owner),
        "aria-label": spoken(square, here),
        title: square.name,
      });
    }
    return this.tokens.update(view);
  }

  /** Lets squares be picked by a tap, until it is called with none. @param {Row[]} rows @param {(row: Row) => void} pick */
  offer(rows = [], pick = () => {}) {
    const squares = rows.every(({ id }) => this.ids.includes(id)) ? rows : [];
    this.#picking = { rows: squares, pick };
    this.element.classList.toggle("picking", squares.length > 0);
    for (const [at, element] of this.squares.entries()) {
      element.classList.toggle(
        "pickable",
        squares.some((row) => row.id === this.ids[at] && row.legal !== false),
      );
    }
  }

  toggleZoom() {
    this.window.classList.toggle("zoomed");
    this.tokens.element.querySelector(".current")?.scrollIntoView({ block: "center", inline: "center" });
  }

  /** The board is one stop for the Tab key, and the arrows go round it. @param {KeyboardEvent} event */
  #step(event) {
    const at = this.squares.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (at < 0 || !(event.key in ARROWS)) return;
    event.preventDefault();
    this.squares[at].tabIndex = -1;
    const next = this.squares[(at + ARROWS[event.key] + this.squares.length) % this.squares.length];
    next.tabIndex = 0;
    next.focus();
  }
}

/** In letters, of which a name without spaces can break after any. @param {string} name */
function longestWord(name) {
  return Math.max(4, ...(name.match(/[\p{Script=Latin}.']+/gu) ?? []).map((word) => word.length));
}

/** @param {View} view @param {Square} square */
function face(view, square) {
  const { name, icon, caption, color, owner } = square;
  const built = pieces(square);
  const naming = [...name].length <= SHORT_NAME && !(icon && caption) ? "short" : icon || caption ? "" : "alone";
  return [
    (color || built) && h("span", "band", built),
    h(
      "span",
      "face",
      h("span", `name ${naming}`, name),
      icon && h("span", "picture", icon),
      !built && square.marks ? h("span", "marks", square.marks) : caption && h("span", "caption", caption),
    ),
    owner !== null && avatar(view, owner),
  ];
}

/** @param {Square} square */
export function pieces({ pieces: small = 0, large_pieces: large = 0 }) {
  /** @param {number} count @param {string} size */
  const some = (count, size) =>
    count > MOST_PIECES
      ? [h("i", `piece ${size}`), h("b", "", String(count))]
      : Array.from({ length: Math.max(0, count) }, () => h("i", `piece ${size}`));
  return (small > 0 || large > 0) && h("span", "pieces", some(large, "large"), some(small, "small"));
}

/** @param {Square} square @param {string[]} here */
function spoken({ name, owner, dimmed, marks, summary }, here) {
  const parts = [
    name,
    summary ?? marks,
    owner && say("owned_by", { name: owner }),
    !summary && dimmed && say("out_of_use"),
  ];
  return [...parts, here.length && say("standing_here", { names: listed(here) })].filter(Boolean).join(", ");
}
