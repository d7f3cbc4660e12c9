/** The players' tokens, which walk from square to square. */

/** @import {View} from "../types.js" */
/** @import {Layout} from "./layout.js" */

import { avatar } from "../ui/avatar.js";
import { h, refill, set } from "../ui/dom.js";

// A token that goes further than this, or backwards, glides there.
const LONGEST_WALK = 18;
const STEP_MS = 110;
const GLIDE_MS = 450;
const SLOWEST_MS = 1100;

export class Tokens {
  /** @type {Map<string, {element: HTMLElement, square: number}>} */
  #tokens = new Map();
  element = h("div", { class: "tokens", "aria-hidden": true });

  /** @param {View} view @param {Layout} layout */
  constructor(view, layout) {
    this.layout = layout;
    this.geometry = view.board;
    for (const { name } of view.seats) {
      const element = h("div", { class: "token", "data-player": name });
      this.#tokens.set(name ?? "", { element, square: -1 });
      this.element.append(element);
    }
  }

  /** @param {View} view @returns {number} For how many milliseconds they will be moving. */
  update(view) {
    const still = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    let moving = 0;
    for (const [name, token] of this.#tokens) {
      const player = view.players.find((each) => each.name === name);
      const [from, to] = [token.square, view.squares.findIndex(({ id }) => id === player?.place)];
      token.square = to;
      token.element.hidden = to < 0;
      if (to < 0) continue;
      refill(token.element, player?.token ?? "", () => avatar(view, name));
      token.element.classList.toggle("current", name === (view.waiting_for ?? view.current));
      set(token.element, { "--x": this.layout.spots[to].x, "--y": this.layout.spots[to].y });
      if (from >= 0 && from !== to && !still) moving = Math.max(moving, this.#walk(token.element, from, to));
    }
    this.#spread();
    return moving;
  }

  /** Tokens that share a square stand in a circle. */
  #spread() {
    const tokens = [...this.#tokens.values()];
    for (const token of tokens) {
      const crowd = tokens.filter(({ square }) => square === token.square);
      const angle = 2 * Math.PI * (crowd.indexOf(token) / crowd.length + 0.625);
      const reach = crowd.length > 1 ? 0.24 + 0.025 * crowd.length : 0;
      set(token.element, {
        "--dx": (reach * Math.cos(angle)).toFixed(3),
        "--dy": (reach * Math.sin(angle)).toFixed(3),
      });
    }
  }

  /** The squares passed on foot, both ends included, or null if it is no walk. @param {number} from @param {number} to */
  #steps(from, to) {
    const size = this.layout.spots.length;
    const distance = this.geometry.ring ? (to - from + size) % size : to - from;
    if (distance <= 0 || distance > LONGEST_WALK) return null;
    return Array.from({ length: distance + 1 }, (_, step) => (from + step) % size);
  }

  /** @param {HTMLElement} element @param {number} from @param {number} to */
  #walk(element, from, to) {
    const { spots, width, height } = this.layout;
    const direct = this.#steps(from, to);
    const toLinks = this.geometry.links.map(([start, end]) => (end === to ? this.#steps(from, start) : null));
    const [walked = [from]] = [direct, ...toLinks]
      .flatMap((steps) => (steps ? [steps] : []))
      .sort((a, b) => a.length - b.length);
    const duration = (walked.length - 1) * STEP_MS + (walked === direct ? 0 : GLIDE_MS);
    const frames = [...walked, to].map((square, step) => ({
      left: `${(100 * spots[square].x) / width}%`,
      top: `${(100 * spots[square].y) / height}%`,
      offset: step < walked.length ? (step * STEP_MS) / duration : 1,
      easing: "ease-in-out",
    }));
    element.animate(frames, Math.min(duration, SLOWEST_MS));
    return Math.min(duration, SLOWEST_MS);
  }
}
