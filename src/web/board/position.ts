// What a board is told, and what it calls things. It knows no rules.

export type Cell = readonly [row: number, col: number];

export type Look = "marks" | "stones" | "discs";

/** A player's pieces. `colour` counts from 0: black is the first of stones, and red of discs. */
export interface Side {
  symbol: string;
  colour: number;
}

export interface Piece {
  cell: Cell;
  /** A place in `Layout.players`. */
  player: number;
  /** The move's number, if it is to be shown. */
  number?: number;
  /** Whether it belongs to a line that was not played. */
  trial?: boolean;
  /** Whether it is part of a given opening, and so was not chosen by its player. */
  given?: boolean;
}

/** What stays the same through a game. */
export interface Layout {
  look: Look;
  /** Rows and columns, or null on the unbounded board. */
  size: readonly [rows: number, cols: number] | null;
  notation: "row-column" | "xy" | "letters";
  players: readonly Side[];
}

export interface Position extends Layout {
  pieces: readonly Piece[];
  last: Cell | null;
  winningLine: readonly Cell[];
  forbidden: readonly { cell: Cell; reason?: string }[];
}

/** A rectangle of cells, its edges included. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, n) => first + n);

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

export const isSame = (a: Cell | null | undefined, b: Cell): boolean =>
  a?.[0] === b[0] && a[1] === b[1];

export const contains = ({ top, left, bottom, right }: Area, [row, col]: Cell): boolean =>
  top <= row && row <= bottom && left <= col && col <= right;

export function centreOf({ size }: Layout): Cell {
  const [rows, cols] = size ?? [3, 3];
  return [Math.ceil(rows / 2), Math.ceil(cols / 2)];
}

export const columnName = ({ notation }: Layout, col: number): string =>
  notation === "letters" ? String.fromCharCode(96 + col) : `${col}`;

export const rowName = ({ notation, size }: Layout, row: number): string =>
  `${notation === "letters" && size ? size[0] + 1 - row : row}`;

export function cellName(layout: Layout, [row, col]: Cell): string {
  if (layout.notation === "letters") return columnName(layout, col) + rowName(layout, row);
  return layout.notation === "xy" ? `${col},${row}` : `${row},${col}`;
}

/** A disc's move is its column alone. */
export const moveName = (layout: Layout, cell: Cell): string =>
  layout.look === "discs" ? columnName(layout, cell[1]) : cellName(layout, cell);

/** Whether pieces carry their symbols, because colour alone would not say whose they are. */
export const showsSymbols = ({ look, players }: Layout): boolean =>
  look === "marks" || players.some(({ symbol }) => symbol !== "X" && symbol !== "O");

/** `black`, `red` or `X`. */
export function sideName(layout: Layout, player: number): string {
  const { symbol = "?", colour = 0 } = layout.players[player] ?? {};
  const colours = layout.look === "stones" ? ["black", "white"] : ["red", "yellow"];
  return layout.look !== "stones" && showsSymbols(layout) ? symbol : (colours[colour] ?? symbol);
}
