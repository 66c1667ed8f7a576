// Makes a table one tab stop, inside which the arrow keys move.

import { clamp } from "../board/position";

const PAGE = 10;

/** What takes a cell's focus: its link or button, or else the cell itself. */
const stopOf = (cell: HTMLElement): HTMLElement => cell.querySelector("a, button") ?? cell;

export function walkByArrows(table: HTMLTableElement): void {
  const rows = [...(table.tBodies[0]?.rows ?? [])].map(row => [...row.cells]);
  const corner = table.rows[0]?.cells[0];
  const frame = table.parentElement;
  let current = rows[0]?.[0];
  if (!current || !corner || !frame) return;
  for (const cell of rows.flat()) stopOf(cell).tabIndex = cell === current ? 0 : -1;
  frame.tabIndex = -1;

  table.addEventListener("focusin", ({ target }) => {
    const cell = (target as Element).closest<HTMLTableCellElement>("td, th");
    if (!cell || !current) return;
    stopOf(current).tabIndex = -1;
    stopOf(cell).tabIndex = 0;
    current = cell;
    // A cell that is being clicked must stay under the pointer.
    if (!stopOf(cell).matches(":focus-visible")) return;
    // The headings are fixed, and would cover a cell at the frame's edge.
    frame.style.scrollPadding = `${corner.offsetHeight}px 0 0 ${corner.offsetWidth}px`;
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  table.addEventListener("keydown", event => {
    if (!current || event.altKey || event.ctrlKey || event.metaKey) return;
    const steps: Record<string, [down: number, across: number]> = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-PAGE, 0],
      PageDown: [PAGE, 0],
      Home: [0, -Infinity],
      End: [0, Infinity],
    };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    const from = (current.parentElement as HTMLTableRowElement).sectionRowIndex;
    const row = rows[clamp(from + step[0], 0, rows.length - 1)] ?? [];
    const cell = row[clamp(current.cellIndex + step[1], 0, row.length - 1)];
    if (cell) stopOf(cell).focus({ preventScroll: true });
  });
}
