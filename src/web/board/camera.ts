// Which part of a board is on show, and how large. Lengths are in CSS pixels.

import { type Area, type Cell, clamp, type Layout } from "./position";

/** The most cells that are drawn along a side. */
const MOST_CELLS = 32;
/** A board that fits only with smaller cells than this can be zoomed. */
const SMALL_CELL = 17;
const USUAL_CELL = 32;
const USUAL_ROWS = 17;
const LARGEST_ZOOM = 72;
const LARGEST_CELL = 190;

export interface Size {
  width: number;
  height: number;
}

/** The point in the middle of the view, in rows and columns, and the width of a cell. */
export interface Camera {
  row: number;
  col: number;
  scale: number;
}

export interface Viewport extends Camera, Size {
  /** Whether the player can pan and zoom. */
  pans: boolean;
  /** Every cell that is at least partly on show. */
  area: Area;
}

/** The view nearest to `wanted` that keeps the board in the `room`. */
export function viewport({ size }: Layout, room: Size, wanted: Partial<Camera>): Viewport {
  const [rows, cols] = size ?? [Infinity, Infinity];
  const fit = Math.min(room.width / cols, room.height / rows, LARGEST_CELL);
  const whole = Math.max(rows, cols) <= MOST_CELLS;
  const pans = !whole || fit < SMALL_CELL;
  const least = whole ? fit : Math.max(fit, Math.max(room.width, room.height) / MOST_CELLS);
  const zoom = wanted.scale ?? (whole ? fit : Math.max(USUAL_CELL, room.height / USUAL_ROWS));
  const scale = pans ? clamp(zoom, least, Math.max(least, LARGEST_ZOOM)) : fit;

  const axis = (cells: number, space: number, middle = 0) => {
    const length = Math.min(space, cells * scale);
    const half = length / scale / 2;
    const at = size ? clamp(middle, 0.5 + half, cells + 0.5 - half) : middle;
    return [length, at, Math.round(at - half + 0.01), Math.round(at + half - 0.01)] as const;
  };
  const [height, row, top, bottom] = axis(rows, room.height, wanted.row);
  const [width, col, left, right] = axis(cols, room.width, wanted.col);
  return { width, height, row, col, scale, pans, area: { top, left, bottom, right } };
}

/** Where the middle of a cell is, from the view's top left corner. */
export const pointOf = (view: Viewport, [row, col]: Cell): [x: number, y: number] => [
  view.width / 2 + (col - view.col) * view.scale,
  view.height / 2 + (row - view.row) * view.scale,
];

/** The cell on show that is nearest to a point. */
export function cellAt(view: Viewport, x: number, y: number): Cell {
  const { top, left, bottom, right } = view.area;
  return [
    clamp(Math.round(view.row + (y - view.height / 2) / view.scale), top, bottom),
    clamp(Math.round(view.col + (x - view.width / 2) / view.scale), left, right),
  ];
}

/** Moves no further than it takes to show a cell and its neighbours. */
export function revealing(view: Viewport, [row, col]: Cell): Pick<Camera, "row" | "col"> {
  const near = (middle: number, target: number, length: number) => {
    const reach = Math.max(0, length / view.scale / 2 - 1.5);
    // After a long jump, the cell's surroundings are as new as the cell.
    if (Math.abs(target - middle) > 2 * reach + 3) return target;
    return clamp(middle, target - reach, target + reach);
  };
  return { row: near(view.row, row, view.height), col: near(view.col, col, view.width) };
}
