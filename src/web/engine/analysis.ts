// The calls of the analysis board. `src/adapters/web/analysis` is the other side.

import type { Cell } from "../board/position";
import type { Client } from "./client";
import type { GameRecord, Kept, Summary, TreeRecord } from "./protocol";

/** A stored analysis. Only Rust changes one. */
export interface AnalysisRecord {
  version: number;
  game: GameRecord;
  /** The id of its kept game, and that of its file's variations. */
  of: string | null;
  tree: string | null;
  edits: unknown[];
  review: Review | null;
}

/** What a move is worth to the player who makes it. `score` is in percent. */
export interface Valuation {
  kind: "win" | "draw" | "loss" | "estimate";
  label: string;
  score: number;
}

export interface Mistake {
  mark: string;
  comment: string | null;
  refutation: Cell[];
  threat: { text: string; cells: Cell[] } | null;
  better: Cell[];
  advice: string | null;
}

export interface Review {
  verdict: string;
  /** The index of the move on which the game turned. */
  turning: number | null;
  moves: { cell: Cell; player: number; value: Valuation | null; mistake: Mistake | null }[];
}

export interface Line {
  moves: [Cell, ...Cell[]];
  value: Valuation;
  words: string;
}

/** A move in the list. A node is a position of the tree, and node 0 is the start. */
export interface Entry {
  node: number;
  ply: number;
  cell: Cell;
  player: number;
  comment: string | null;
}

export interface Row {
  indent: number;
  moves: Entry[];
  /** Set if the moves are alternatives after one node, of which `more` are left out. */
  folded: { after: number; more: number } | null;
}

/** The position at the cursor, and the tree as seen from there. */
export interface AnalysisView extends Summary {
  position: GameRecord;
  /** The same for the same position, by whatever moves it is reached. */
  key: string;
  node: number;
  /** The link of a game that leads through this position, unless that is too long. */
  link: string | null;
  landings: Cell[];
  rows: Row[];
  /** The moves that the tree has here. */
  next: Cell[];
  comment: string;
  labels: [Cell, string][];
  /** What the last move does, and the cells of its threat. */
  does: string | null;
  threat: Cell[];
  /** The node at which this line left the game, if it has. */
  wayBack: number | null;
  isGameEnd: boolean;
  canPromote: boolean;
  canDelete: boolean;
  canUndo: boolean;
  /** The node of each of the review's moves. */
  reviewed: number[];
  /** The nodes of the line that the last action added or followed. */
  line: number[];
  /** What to store, if it has changed. */
  record: AnalysisRecord | null;
  refusal: string | null;
}

export type AnalysisAction =
  | ("first" | "back" | "forward" | "last" | "previousLine" | "nextLine")
  | ("promote" | "delete" | "undo")
  | { go: number }
  | { play: Cell }
  | { line: { after: number; moves: Cell[]; stop: number } }
  | { comment: { node: number; text: string } }
  | { keepReview: Review };

export type SetUpChange = { place: [Cell, number] } | { erase: Cell } | { mover: number } | "clear";

export interface SetUp {
  position: GameRecord;
  summary: Summary;
  landings: Cell[];
  link: string | null;
}

interface Opening {
  record: AnalysisRecord;
  tree?: TreeRecord;
  game?: GameRecord;
  node?: number;
  at?: number;
}

interface Calls {
  open: [Opening, { game: Summary; view: AnalysisView }];
  act: [{ action: AnalysisAction }, AnalysisView];
  gameToReview: [Record<string, never>, GameRecord];
  reviewedGame: [Record<string, never>, GameRecord];
  sgf: [Record<string, never>, { text: string; notices: string[] }];
  lines: [{ position: GameRecord; ms: number }, { lines: Line[]; depth: number }];
  review: [{ game: GameRecord }, Review];
  setUp: [{ position: GameRecord; change?: SetUpChange }, SetUp];
  summaries: [{ kept: Kept<AnalysisRecord>[] }, (Summary | null)[]];
}

export const ask = <Name extends keyof Calls>(
  client: Client,
  name: Name,
  args: Calls[Name][0],
): Promise<Calls[Name][1]> => client.call("analysis", { [name]: args }) as Promise<Calls[Name][1]>;
