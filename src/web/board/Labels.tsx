// The rim of a board, with the rows' names on the left and the columns' underneath.

import type { JSX } from "preact";
import { type Camera, pointOf, type Size, type Viewport } from "./camera";
import { type Cell, columnName, type Layout, range, rowName } from "./position";

/** The rim's widths, and the labels' font size, in pixels. */
export interface Margin {
  top: number;
  right: number;
  bottom: number;
  left: number;
  font: number;
  namesRows: boolean;
  namesColumns: boolean;
}

/** A digit's width, for a font size of 1. */
const DIGIT = 0.6;

/** A small board of marks needs no labels, unless text beside it names its cells. */
export function margins(
  layout: Layout,
  box: Size,
  namesAll: boolean,
  { row = 0 }: Partial<Camera>,
): Margin {
  const { look, size } = layout;
  const roomy = box.width >= 480 && box.height >= 400;
  const [font, rim] = roomy ? [13, 14] : [10, look === "stones" ? 4 : 7];
  const namesColumns = namesAll || look !== "marks" || !size || Math.max(...size) > 5;
  const namesRows = namesColumns && look !== "discs";
  const digits = size ? `${size[0]}`.length : Math.max(3, `${Math.round(row)}`.length);
  const left = namesRows ? rim / 2 + font * DIGIT * digits + 2 : rim;
  const bottom = namesColumns ? rim / 2 + font + 4 : rim;
  return { top: rim, right: rim, bottom, left, font, namesRows, namesColumns };
}

interface Props {
  layout: Layout;
  view: Viewport;
  margin: Margin;
  /** The cell whose row and column stand out. */
  marked: Cell | null | undefined;
}

export function Labels({ layout, view, margin, marked }: Props): JSX.Element {
  const { top, left, bottom, right } = view.area;
  const widest = Math.max(columnName(layout, left).length, columnName(layout, right).length);
  const every = Math.ceil((widest * margin.font * DIGIT + 3) / view.scale);
  const label = (name: string, x: number, y: number, isMarked: boolean) => (
    <text class={isMarked ? "marked" : ""} x={x} y={y}>
      {name}
    </text>
  );
  const isClear = (at: number, length: number) => at > 4 && at < length - 4;
  const rows = range(top, bottom).map(row => {
    const [, y] = pointOf(view, [row, left]);
    const x = margin.left / 2 + 1;
    return (
      isClear(y, view.height) && label(rowName(layout, row), x, margin.top + y, row === marked?.[0])
    );
  });
  const columns = range(left, right).map(col => {
    const [x] = pointOf(view, [top, col]);
    const y = margin.top + view.height + margin.bottom / 2 - 1;
    const shown = isClear(x, view.width) && col % every === 0;
    return shown && label(columnName(layout, col), margin.left + x, y, col === marked?.[1]);
  });
  return (
    <svg class="labels" font-size={margin.font} aria-hidden="true">
      {margin.namesRows && rows}
      {margin.namesColumns && columns}
    </svg>
  );
}
