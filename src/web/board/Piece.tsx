// One player's piece, in a square one unit wide around the origin.

import type { JSX } from "preact";
import { type Layout, showsSymbols, sideName } from "./position";

const COLOURS = 6;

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

function Mark({ symbol }: { symbol: string }): JSX.Element {
  const d = STROKES.get(symbol);
  if (d) return <path class="symbol stroke" d={d} pathLength={1} />;
  // A word has to shrink. An emoji is one picture, however many code points it has.
  const length = /\p{Extended_Pictographic}/u.test(symbol) ? 1 : [...symbol].length;
  return (
    <g class="symbol">
      <text transform={`scale(${0.01 * Math.min(1, 1.5 / length)})`}>{symbol}</text>
    </g>
  );
}

export function Shape({ layout, player }: Props): JSX.Element {
  const { symbol = "?", colour = 0 } = layout.players[player] ?? {};
  const radius = layout.look === "stones" ? 0.465 : 0.42;
  return (
    <g class={`shape p${colour % COLOURS}`}>
      {layout.look === "stones" && <circle class="shadow" cx={0.03} cy={0.05} r={radius} />}
      {layout.look !== "marks" && <circle class="body" r={radius} />}
      {layout.look !== "marks" && <circle class="shine" r={radius} />}
      {showsSymbols(layout) ? (
        <Mark symbol={symbol} />
      ) : (
        layout.look === "discs" && <circle class="groove" r={0.28} />
      )}
    </g>
  );
}

/** A piece that stands in a line of text. */
export function Chip({ layout, player }: Props): JSX.Element {
  const half = { marks: 0.38, stones: 0.62, discs: 0.45 }[layout.look];
  const viewBox = `${-half} ${-half} ${2 * half} ${2 * half}`;
  const label = sideName(layout, player);
  return (
    <svg class={`chip ${layout.look}`} viewBox={viewBox} role="img" aria-label={label}>
      <Shape layout={layout} player={player} />
    </svg>
  );
}
