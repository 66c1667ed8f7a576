// A button at the edge of the view, which points to a cell beyond it and goes there.

import type { JSX } from "preact";
import { pointOf, type Viewport } from "./camera";
import { type Cell, type Layout, moveName } from "./position";

/** How far the button's middle keeps from the sides, and from the top and bottom, in pixels. */
const INSET = [60, 64] as const;

interface Props {
  layout: Layout;
  view: Viewport;
  cell: Cell;
  /** Whether the cell is the ringed one, or the last move. */
  kind: "ring" | "last";
  onGo(cell: Cell): void;
}

export function Pointer({ layout, view, cell, kind, onGo }: Props): JSX.Element | null {
  const [x, y] = pointOf(view, cell);
  const [halfWidth, halfHeight] = [view.width / 2, view.height / 2];
  const [dx, dy] = [x - halfWidth, y - halfHeight];
  if (Math.abs(dx) <= halfWidth && Math.abs(dy) <= halfHeight) return null;
  const reach = (half: number, inset: number, offset: number) =>
    Math.max(1, half - inset) / Math.abs(offset);
  const share = Math.min(reach(halfWidth, INSET[0], dx), reach(halfHeight, INSET[1], dy));
  const name = moveName(layout, cell);
  return (
    <button
      type="button"
      class={`pointer to-${kind}`}
      style={{ left: `${halfWidth + dx * share}px`, top: `${halfHeight + dy * share}px` }}
      aria-label={`Show ${name}, ${kind === "ring" ? "the ringed cell" : "the last move"}`}
      onPointerDown={event => event.stopPropagation()}
      onClick={() => onGo(cell)}
    >
      {name} <span style={{ rotate: `${Math.atan2(dy, dx)}rad` }}>→</span>
    </button>
  );
}
