// One player's piece, in a square one unit wide around the origin.

import type { JSX } from "preact";
import { clamp, type Layout, showsSymbols, sideName } from "./position";

const COLOURS = 6;
/** As `.symbol text` sets it. */
const SYMBOL_FONT = "700 66px system-ui, sans-serif";
const WIDEST_SYMBOL = 0.84;

/** Symbols that are drawn, so that they look the same in every font. */
const STROKES = new Map([
  ["X", "M-.23-.23l.46.46M.23-.23l-.46.46"],
  ["O", "M0-.26a.26.26 0 0 0 0 .52a.26.26 0 0 0 0-.52"],
  ["△", "M0-.26l-.28.49h.56z"],
  ["□", "M-.23-.23v.46h.46v-.46z"],
  ["◇", "M0-.3l-.27.3l.27.3l.27-.3z"],
  ["+", "M0-.28v.56M-.28 0h.56"],
]);

interface Props {
  layout: Layout;
  player: number;
}

const widths = new Map<string, number>();

/** A symbol's width in cells. It is measured, since a font may draw one emoji as several. */
function widthOf(symbol: string): number {
  if (!widths.has(symbol)) {
    const pen = document.createElement("canvas").getContext("2d");
    if (pen) pen.font = SYMBOL_FONT;
    widths.set(symbol, (pen?.measureText(symbol).width ?? 0) / 100);
  }
  return widths.get(symbol) ?? 0;
}

/** A symbol, shrunk if it is wider than `room`. */
function Mark({ symbol, room = WIDEST_SYMBOL }: { symbol: string; room?: number }): JSX.Element {
  const d = STROKES.get(symbol);
  if (d) return <path class="symbol stroke" d={d} pathLength={1} />;
  return (
    <g class="symbol">
      <text transform={`scale(${0.01 * Math.min(1, room / widthOf(symbol))})`}>{symbol}</text>
    </g>
  );
}

export function Shape({ layout, player, room }: Props & { room?: number }): JSX.Element {
  const { symbol = "?", colour = 0 } = layout.players[player] ?? {};
  const radius = layout.look === "stones" ? 0.465 : 0.42;
  return (
    <g class={`shape p${colour % COLOURS}`}>
      {layout.look === "stones" && <circle class="shadow" cx={0.03} cy={0.05} r={radius} />}
      {layout.look !== "marks" && <circle class="body" r={radius} />}
      {layout.look !== "marks" && <circle class="shine" r={radius} />}
      {showsSymbols(layout) ? (
        <Mark symbol={symbol} room={room} />
      ) : (
        layout.look === "discs" && <circle class="groove" r={0.28} />
      )}
    </g>
  );
}

/** A piece that stands in a line of text. A wide mark widens it, and so stays legible. */
export function Chip({ layout, player }: Props): JSX.Element {
  const height = { marks: 0.76, stones: 1.24, discs: 0.9 }[layout.look];
  const symbol = layout.look === "marks" ? layout.players[player]?.symbol : undefined;
  const width = clamp(symbol ? widthOf(symbol) : 0, height, 4 * height);
  return (
    <svg
      class={`chip ${layout.look}`}
      style={width > height ? { width: `${(1.2 * width) / height}em` } : undefined}
      viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
      role="img"
      aria-label={sideName(layout, player)}
    >
      <Shape layout={layout} player={player} room={symbol ? width : undefined} />
    </svg>
  );
}
