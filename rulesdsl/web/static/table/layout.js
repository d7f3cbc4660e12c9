/** Where a board's squares lie, from the rows that the server arranged them in. */

/** @import {Geometry} from "../types.js" */

/** @typedef {{row: number, column: number, side: string, x: number, y: number}} Spot `x` and `y` are its middle. */

// A ring's squares are this much deeper than they are wide.
const DEPTH = 1.5;

/** @param {number[]} sizes */
function total(sizes) {
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** All lengths are in widths of a plain square. @param {Geometry} geometry */
export function layOut({ rows, ring }) {
  /** @param {number} length */
  const tracks = (length) => Array.from({ length }, (_, at) => (ring && (at === 0 || at === length - 1) ? DEPTH : 1));
  const [heights, widths] = [tracks(rows.length), tracks(Math.max(0, ...rows.map((row) => row.length)))];
  /** @type {Spot[]} By the number of the square. */
  const spots = [];
  for (const [row, squares] of rows.entries()) {
    for (const [column, square] of squares.entries()) {
      if (square === null) continue;
      const upright = row === 0 ? "top" : row === heights.length - 1 ? "bottom" : "";
      const sideways = column === 0 ? "left" : column === widths.length - 1 ? "right" : "";
      spots[square] = {
        row,
        column,
        side: !ring ? "inner" : upright && sideways ? "corner" : upright || sideways,
        x: total(widths.slice(0, column)) + widths[column] / 2,
        y: total(heights.slice(0, row)) + heights[row] / 2,
      };
    }
  }
  return { spots, widths, heights, width: total(widths), height: total(heights) };
}

/** @typedef {ReturnType<typeof layOut>} Layout */
