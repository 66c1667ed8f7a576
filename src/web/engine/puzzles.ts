// The calls of the practice screens. `src/adapters/web/practice.rs` is the other side.

import type { Area, Cell } from "../board/position";
import type { Client } from "./client";
import type { GameRecord, Summary } from "./protocol";

/** A puzzle and the progress with it, as they are stored under its id. Rust reads the rest. */
export interface PuzzleRecord {
  version: number;
  /** Whether it was made from one of the player's games. */
  isMine: boolean;
  /** When it comes back, or null if it was never tried. */
  card: unknown;
}

/** A line in the list of all puzzles. */
export interface Listed {
  id: string;
  /** The name of its built-in set, if it is in one. */
  game: string | null;
  isMine: boolean;
  level: number;
  theme: string;
  /** A `due` one was failed, and is to be tried again now. */
  status: "due" | "new" | "solved";
}

export interface Listing {
  /** In the order in which to set them. */
  puzzles: Listed[];
  themes: { name: string; title: string }[];
}

/** A puzzle after some moves. */
export interface PuzzleView {
  position: Summary;
  landings: Cell[];
  solver: number;
  level: number;
  task: string;
  origin: string | null;
}

/** The answer to a move, or to a request for help. */
export interface Feedback {
  kind: "right" | "solved" | "wrong" | "unproved" | "hint" | "solution" | "refused";
  words: string;
  /** The moves that follow, starting with the solver's own. */
  line?: Cell[] | null;
  area?: Area | null;
  cell?: Cell | null;
}

/** `moves` are those that have been made since the puzzle's position. */
type At = { record: PuzzleRecord; moves: readonly Cell[] };

export interface Found {
  id: string;
  record: PuzzleRecord;
  /** Whether the later puzzle is about the same move, missed again. */
  isRepeat: boolean;
}

/** `now` is in seconds since 1970. */
interface Calls {
  list: [{ kept: [id: string, PuzzleRecord][]; now: number }, Listing];
  builtIn: [{ id: string }, PuzzleRecord];
  view: [{ at: At }, PuzzleView];
  judge: [{ at: At; cell: Cell }, Feedback];
  /** `stage` is 0 for the idea, 1 for the area and 2 for the move. */
  hint: [{ at: At; stage: number }, Feedback];
  solve: [{ at: At }, Feedback];
  grade: [{ record: PuzzleRecord; solved: boolean; now: number }, PuzzleRecord];
  find: [{ record: GameRecord; index: number; later: PuzzleRecord | null }, Found | null];
}

export const ask = <Name extends keyof Calls>(client: Client, name: Name, args: Calls[Name][0]) =>
  client.call("practice", { [name]: args }) as Promise<Calls[Name][1]>;
