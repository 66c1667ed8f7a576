// An invisible grid over the drawing: what is tapped, walked by keys and read aloud.

// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out to a fraction of a pixel
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid takes the keys for its cells
// biome-ignore-all lint/a11y/useFocusableInteractive: the cells take the focus, and not the rows

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Notes } from "./Drawing";
import {
  type Area,
  type Cell,
  cellName,
  clamp,
  isSame,
  type Position,
  range,
  sideName,
} from "./position";

const PAGE = 5;

interface Props {
  position: Position;
  area: Area;
  notes: Notes;
  /** The cell that is the grid's one tab stop. */
  cursor: Cell;
  onCursor(cell: Cell, byKey: boolean): void;
  onPress(cell: Cell, byKey: boolean): void;
}

/** What a screen reader says after each cell's name. */
function contents(position: Position, notes: Notes): Map<string, string> {
  const words = new Map<string, string>();
  const add = (cell: Cell, word: string) => {
    words.set(`${cell}`, `${words.get(`${cell}`) ?? ""}, ${word}`);
  };
  for (const { cell, player } of position.pieces) add(cell, sideName(position, player));
  for (const { cell, reason } of position.forbidden) add(cell, `forbidden: ${reason}`);
  const annotate = (cell: Cell, word: string) =>
    add(cell, words.has(`${cell}`) ? word : `empty, ${word}`);
  for (const { cell, text, words } of notes.labels ?? []) annotate(cell, words ?? text);
  for (const cell of notes.threat ?? []) annotate(cell, "threat");
  for (const cell of position.winningLine) add(cell, "winning line");
  if (position.last) add(position.last, "last move");
  return words;
}

export function Cells({ position, area, notes, cursor, onCursor, onPress }: Props): JSX.Element {
  const words = contents(position, notes);
  const grid = useRef<HTMLDivElement>(null);

  // The focus goes with the cursor, even if the view has moved and its cell is gone.
  const hadFocus = grid.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const cell = grid.current?.querySelector<HTMLElement>("[tabindex='0']");
    if (hadFocus) cell?.focus({ preventScroll: true });
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [row, col] = cursor;
    const targets: Record<string, Cell> = {
      ArrowUp: [row - 1, col],
      ArrowDown: [row + 1, col],
      ArrowLeft: [row, col - 1],
      ArrowRight: [row, col + 1],
      PageUp: [row - PAGE, col],
      PageDown: [row + PAGE, col],
      Home: [row, area.left],
      End: [row, area.right],
    };
    const [target, { size }] = [targets[event.key], position];
    if (target) {
      onCursor(size ? [clamp(target[0], 1, size[0]), clamp(target[1], 1, size[1])] : target, true);
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) onPress(cursor, true);
    } else return;
    event.preventDefault();
  }

  const gridCell = (cell: Cell) => (
    <div
      key={cell[1]}
      role="gridcell"
      tabIndex={isSame(cursor, cell) ? 0 : -1}
      aria-label={cellName(position, cell) + (words.get(`${cell}`) ?? ", empty")}
      onFocus={() => isSame(cursor, cell) || onCursor(cell, false)}
      onClick={() => onPress(cell, false)}
    />
  );
  return (
    <div class="cells" ref={grid} role="grid" aria-label="Board" onKeyDown={onKeyDown}>
      {range(area.top, area.bottom).map(row => (
        <div key={row} role="row">
          {range(area.left, area.right).map(col => gridCell([row, col]))}
        </div>
      ))}
    </div>
  );
}
