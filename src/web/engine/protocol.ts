// What the page asks of Rust, and what it gets. `src/adapters/web` is the other side.

import type { Cell, Position, Side } from "../board/position";
import type { AnalysisRecord } from "./analysis";
import type { PuzzleRecord } from "./puzzles";

/** A game with its options, as it is stored. Only Rust reads or changes one. */
export type GameRecord = { version: number };

/** The variations, comments and labels of a file. Only Rust reads them. */
export type TreeRecord = { version: number };

/** A stored row. `updated` is in milliseconds since 1970. */
export interface Kept<Record = GameRecord> {
  id: string;
  updated: number;
  record: Record;
}

/** A game from a file. Equal variations have the same `id`. */
export interface OpenedGame {
  record: GameRecord;
  tree: { id: string; record: TreeRecord } | null;
  notices: string[];
}

/** The rows of each store, as an export holds them. */
export interface Stores {
  games: Kept[];
  analyses: Kept<AnalysisRecord>[];
  trees: Kept<TreeRecord>[];
  puzzles: Kept<PuzzleRecord>[];
}

export interface Player extends Side {
  /** A place that is the same from game to game, whoever starts. */
  seat: number;
  name: string | null;
  /** What the AI in this seat is called, or null for a human. */
  ai: string | null;
}

export type Choice = "black" | "white" | "more";

/** Where a game stands under its opening rule. */
export interface Opening {
  rule: string;
  /** How many stones the actor has still to place, if that is what is asked. */
  stones: number;
  /** What the actor may choose, if that is what is asked. */
  choices: Choice[];
  /** The latest choice, until a few moves after it. */
  chosen: { player: number; choice: Choice } | null;
}

/** A game as it stands. Players are in turn order, and a number is a place in that order. */
export interface Summary extends Position {
  title: string;
  rules: string;
  players: Player[];
  /** How many of `pieces`, from the end, are moves. The others were set up. */
  moves: number;
  /** Whose piece is next. */
  toMove: number;
  /** Whose turn it is. Inside an opening, one player places both colours. */
  actor: number;
  /** Who placed the last piece. */
  lastPlayer: number | null;
  opening: Opening | null;
  takesOpeningRule: boolean;
  outcome: { winner: number | null; resigned: number | null; timedOut: number | null } | null;
  /** In a game by link, who plays on this device. */
  here: number | null;
}

/** Something to think about, in a worker that can be ended. */
export interface Job {
  id: number;
  isHint: boolean;
  task: unknown;
}

/** The game in play. */
export interface View extends Summary {
  record: GameRecord;
  /** The fragment of an address that carries the game, or null if the game is too long for one. */
  link: string | null;
  isWorthKeeping: boolean;
  score: { wins: number[]; draws: number };
  /** `isRunning` is whether the actor's time passes on this device. */
  clock: { control: string; leftMs: number[]; lowMs: number; isRunning: boolean } | null;
  landings: Cell[];
  canMove: boolean;
  canUndo: boolean;
  /** In a game by link, whether the friend has yet to be sent what was done here. */
  isDueToSend: boolean;
  job: Job | null;
  hint: { cell?: Cell; choice?: Choice; reason: string } | null;
  /** Why the last action changed nothing. */
  refusal: string | null;
}

export type Action =
  | "undo"
  | "resign"
  | "hint"
  | "wait"
  | { play: Cell }
  | { choose: Choice }
  | { answer: { id: number; decision: unknown } };

export interface Opponent {
  kind: string;
  label: string;
  about: string;
}

/** The rules, under the names of their flags. */
export interface RuleFields {
  board: string;
  win: number;
  exact: boolean;
  gravity: boolean;
  renju: boolean;
}

export interface Catalogue {
  version: string;
  presets: { name: string; about: string; rules: RuleFields; sample: Summary }[];
  /** The weakest first. */
  opponents: Opponent[];
  clocks: { control: string; label: string }[];
}

/** The results against the levels in one kind of game. */
export interface Ladder {
  title: string;
  rules: string;
  results: { opponent: Opponent; won: number; drawn: number; lost: number }[];
  next: Opponent;
  step: "up" | "stay" | "down";
  /** Starts a game against `next`. */
  link: string;
}

/** Each call's arguments and result. `seed` is a random number, as Rust has no source of them. */
export interface Calls {
  catalogue: [Record<string, never>, Catalogue];
  preview: [{ link: string }, Summary];
  start: [{ link: string; seed: number }, GameRecord];
  follow: [
    { link: string; kept: Kept[] },
    { record: GameRecord; continues: string | null; notice: string | null },
  ];
  again: [{ record: GameRecord; seed: number }, GameRecord];
  open: [{ record: GameRecord; seed: number }, View];
  /** `elapsed` is how long the running clock has run since the last call, in milliseconds. */
  act: [{ action: Action; elapsed: number }, View];
  think: [{ task: unknown }, unknown];
  summaries: [{ kept: Kept[] }, (Summary | null)[]];
  ladders: [{ kept: Kept[] }, Ladder[]];
  /** Takes the file's bytes too. Pasted text has no name. `rules` is a link. */
  read: [{ name?: string; rules?: string; index?: number }, OpenedGame | { stores: Stores }];
  write: [{ record: GameRecord }, string];
  export: [Stores, string];
  /** One of the calls in `analysis.ts`. */
  analysis: [object, unknown];
  /** One of the calls in `puzzles.ts`. */
  practice: [object, unknown];
}

export interface Request {
  call: string;
  bytes: Uint8Array | undefined;
}

/** `crash` means that the worker is of no more use. */
export type Reply = { value: unknown } | { error: string } | { crash: string };
