// An area of a position as SVG. A cell is one unit wide, and the area's first is at the origin.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { Shape } from "./Piece";
import { type Area, type Cell, clamp, contains, isSame, type Position, range } from "./position";

/** What is written on a cell, such as a candidate move's value. */
export interface Label {
  cell: Cell;
  /** Up to four characters, such as `62%` or `W3`. */
  text: string;
  /** A proof is filled in, and an estimate is only outlined. A note is a file's own label, and
   * `next` is a known continuation. */
  kind: "win" | "draw" | "loss" | "estimate" | "note" | "next";
  best?: boolean;
  /** What a screen reader says, if that is not `text`. */
  words?: string;
}

/** What is drawn over a position, besides its pieces. */
export interface Notes {
  /** A cell to ring: a hint, or the move that was better. */
  better?: Cell | null;
  /** A sign on the last move, such as `??`. */
  badge?: string;
  /** Cells to tint: where to look, without saying which move. */
  region?: Area | null;
  labels?: readonly Label[];
  /** The cells of a threat. */
  threat?: readonly Cell[];
}

interface Props extends Notes {
  position: Position;
  area: Area;
}

export function At(props: { area: Area; cell: Cell; children: ComponentChildren }): JSX.Element {
  const { area, cell, children } = props;
  return <g transform={`translate(${cell[1] - area.left} ${cell[0] - area.top})`}>{children}</g>;
}

/** Stones stand on the lines, and marks between them. */
function Lines({ position: { look, size }, area }: Props): JSX.Element {
  const [right, bottom] = [area.right - area.left, area.bottom - area.top];
  const onLines = look === "stones";
  const lines = (last: number) => (onLines ? range(0, last) : range(1, last).map(n => n - 0.5));
  // A line runs on to the edge of the picture, unless the board ends there.
  const over = (ends: boolean) => (size && ends ? (onLines ? 0 : 0.42) : 0.5);
  const across = `H${right + over(area.right === size?.[1])}`;
  const down = `V${bottom + over(area.bottom === size?.[0])}`;
  const d = [
    ...lines(bottom).map(y => `M${-over(area.left === 1)} ${y}${across}`),
    ...lines(right).map(x => `M${x} ${-over(area.top === 1)}${down}`),
  ];
  return (
    <>
      <path class="lines" d={d.join("")} />
      {onLines &&
        starPoints(size)
          .filter(cell => contains(area, cell))
          .map(([row, col]) => (
            <circle class="star" cx={col - area.left} cy={row - area.top} r={0.1} />
          ))}
    </>
  );
}

function starPoints(size: Position["size"]): Cell[] {
  if (!size) return [[2, 2]];
  const [side, cols] = size;
  if (side !== cols || side < 13) return [];
  const corners = [4, side - 3].flatMap(row => [4, side - 3].map((col): Cell => [row, col]));
  return side % 2 ? [...corners, [(side + 1) / 2, (side + 1) / 2]] : corners;
}

/** The plate with holes, behind which discs fall. */
function Plate({ area }: { area: Area }): JSX.Element {
  const [right, bottom] = [area.right - area.left, area.bottom - area.top];
  const hole = (x: number, y: number) => `M${x} ${y - 0.4}a.4.4 0 0 0 0 .8a.4.4 0 0 0 0-.8`;
  const holes = range(0, bottom).flatMap(y => range(0, right).map(x => hole(x, y)));
  return (
    <>
      <path class="plate" d={`M-.6-.6H${right + 0.6}V${bottom + 0.6}H-.6z${holes.join("")}`} />
      <path class="rims" d={holes.join("")} />
    </>
  );
}

export function Drawing({ position, area, ...notes }: Props): JSX.Element {
  const { better, badge, region, labels = [], threat = [] } = notes;
  const { look, last, winningLine } = position;
  const shine = useId();
  const inside = ({ cell }: { cell: Cell }) => contains(area, cell);
  const line = winningLine.map(([row, col]) => `${col - area.left} ${row - area.top}`);
  const first = position.pieces.find(({ cell }) => isSame(winningLine[0], cell));
  const winner = first && position.players[first.player]?.colour;
  const badgeSize = clamp((area.right - area.left + 1) * 0.026, 0.13, 0.36);
  return (
    <g class={line.length ? "decided" : ""} style={{ "--shine": `url(#${shine})` }}>
      <radialGradient id={shine} cx="0.36" cy="0.3" r="0.75">
        <stop offset="0" stop-color="#fff" stop-opacity="0.34" />
        <stop offset="0.5" stop-color="#fff" stop-opacity="0" />
        <stop offset="0.6" stop-opacity="0" />
        <stop offset="1" stop-opacity="0.22" />
      </radialGradient>
      {look !== "discs" && <Lines position={position} area={area} />}
      {position.pieces.filter(inside).map(({ cell, player, number, trial, given }) => {
        const isLast = isSame(last, cell);
        const wins = winningLine.some(other => isSame(other, cell));
        const classes = [isLast && "latest", wins && "winning", trial && "trial"];
        return (
          <At key={`${cell}`} area={area} cell={cell}>
            <g
              class={["piece", `p${position.players[player]?.colour}`, ...classes]
                .filter(Boolean)
                .join(" ")}
              style={isLast ? { "--height": cell[0] - area.top + 1 } : undefined}
            >
              {isLast && look === "marks" && (
                <rect class="last" x={-0.43} y={-0.43} width={0.86} height={0.86} rx={0.12} />
              )}
              <Shape layout={position} player={player} />
              {isLast && look !== "marks" && <circle class="last" r={0.33} />}
              {given && (
                <rect class="given" x={-0.47} y={-0.47} width={0.94} height={0.94} rx={0.1} />
              )}
              {number && (
                <g class="count">
                  <text transform="scale(.01)">{number}</text>
                </g>
              )}
            </g>
          </At>
        );
      })}
      {look === "discs" && <Plate area={area} />}
      {region && (
        <rect
          class="region"
          x={region.left - area.left - 0.47}
          y={region.top - area.top - 0.47}
          width={region.right - region.left + 0.94}
          height={region.bottom - region.top + 0.94}
          rx={0.2}
        />
      )}
      {line.length > 0 && <path class={`won p${winner}`} d={`M${line.join("L")}`} pathLength={1} />}
      {position.forbidden.filter(inside).map(({ cell }) => (
        <At area={area} cell={cell}>
          <circle class="forbidden-ground" r={0.33} />
          <path class="forbidden" d="M-.17-.17l.34.34m0-.34l-.34.34" />
        </At>
      ))}
      {threat.map(cell => (
        <At area={area} cell={cell}>
          <rect class="threat" x={-0.45} y={-0.45} width={0.9} height={0.9} rx={0.2} />
        </At>
      ))}
      {labels.filter(inside).map(({ cell, text, kind, best }) => (
        <At area={area} cell={cell}>
          <g class={`value ${kind}${best ? " best" : ""}`}>
            {text ? (
              <rect x={-0.46} y={-0.31} width={0.92} height={0.62} rx={0.16} />
            ) : (
              <rect x={-0.2} y={-0.2} width={0.4} height={0.4} rx={0.2} />
            )}
            <text transform={`scale(${0.01 * Math.min(1, 2.6 / text.length)})`}>{text}</text>
          </g>
        </At>
      ))}
      {better && (
        <At area={area} cell={better}>
          <circle class="better" r={0.36} />
        </At>
      )}
      {badge && last && (
        <At area={area} cell={last}>
          <g class="badge" data-mark={badge} transform={`translate(.3 -.3) scale(${badgeSize})`}>
            <circle r={1} />
            <text transform="scale(.01)">{badge}</text>
          </g>
        </At>
      )}
    </g>
  );
}
