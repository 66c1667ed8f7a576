// A small still picture of a position: the whole of a small board, or the last move's surroundings.

import type { JSX } from "preact";
import { Drawing } from "./Drawing";
import { centreOf, clamp, type Position } from "./position";

const MOST_CELLS = 7;

export function Thumbnail({ position }: { position: Position }): JSX.Element {
  const middle = position.last ?? centreOf(position);
  const span = (axis: 0 | 1) => {
    const side = position.size?.[axis];
    const cells = Math.min(side ?? MOST_CELLS, MOST_CELLS);
    const first = middle[axis] - (cells >> 1);
    return [side ? clamp(first, 1, side - cells + 1) : first, cells] as const;
  };
  const [[top, rows], [left, cols]] = [span(0), span(1)];
  const area = { top, left, bottom: top + rows - 1, right: left + cols - 1 };
  return (
    <span class={`thumbnail ${position.look}${position.size ? "" : " endless"}`}>
      <svg viewBox={`-.5 -.5 ${cols} ${rows}`} aria-hidden="true">
        <rect class="back" x={-0.45} y={-0.45} width={cols - 0.1} height={rows - 0.1} />
        <Drawing position={position} area={area} />
      </svg>
    </span>
  );
}
