// One pass through a set of puzzles. All that it needs to go on is in the history's state, so a
// reload, Back and Forward find the same puzzle at the same point.

import { signal } from "@preact/signals";
import type { Cell } from "../board/position";
import { Client, rust } from "../engine/client";
import { ask, type Feedback, type PuzzleRecord, type PuzzleView } from "../engine/puzzles";
import { readdress } from "./navigation";
import { messageOf, report } from "./notices";
import {
  grade,
  isIn,
  listPuzzles,
  loadPuzzle,
  type Source,
  search,
  unsearchedGames,
} from "./practice";

/** The time between two moves of a line that is played out. */
const PACE_MS = 600;
/** The idea, the area and the move. The last gives the answer away. */
export const HINT_STAGES = 3;

/** A try at one puzzle. */
export interface Attempt {
  id: string;
  record: PuzzleRecord;
  /** The right moves so far, each with its reply. */
  moves: Cell[];
  /** How many hints were given for the next move. */
  hints: number;
  isFailed: boolean;
  feedback: Feedback | null;
}

export interface Progress {
  /** The reviewed game whose mistakes are the set. */
  source?: Source;
  /** The puzzles that a search found. It is missing until the search has ended. */
  found?: string[];
  /** The puzzles that have been set. */
  seen: string[];
  /** How many of those were solved at the first try. */
  solved: number;
  /** How many are still to be set. */
  left: number;
  /** Whether puzzles that are not due are set too. */
  takesAll?: boolean;
  /** Null when the set is finished. */
  attempt?: Attempt | null;
}

export class Round {
  readonly progress = signal<Progress>({ seen: [], solved: 0, left: 0, ...history.state });
  /** While games are searched: the moves that are done, all of them, and the puzzles so far. */
  readonly searching = signal<{ done: number; total: number; found: string[] } | null>(null);
  /** The position on the board, and how many moves past the puzzle's own it is. */
  readonly shown = signal<{ view: PuzzleView; count: number } | null>(null);
  /** Whether the engine is at work, or the reply to a right move is still to come. */
  readonly isBusy = signal(false);
  /** How many puzzles the set has, due or not. */
  size = 0;

  private readonly thinker = new Client();
  /** Goes up with each action, so that a slow one cannot overtake a later. */
  private action = 0;
  private readonly set: string | null;

  constructor(private readonly query: string) {
    this.set = new URLSearchParams(query).get("set");
  }

  start(): void {
    this.run(async wait => {
      const { attempt, found, source } = this.progress.value;
      if (attempt) return this.show(wait, [...attempt.moves, ...(attempt.feedback?.line ?? [])]);
      const sources = source ? [source] : this.set === "mine" ? await wait(unsearchedGames()) : [];
      if (!found && sources.length) {
        const total = sources.reduce((sum, { moves }) => sum + moves.length, 0);
        let state = { done: 0, total, found: [] as string[] };
        this.searching.value = state;
        for await (const id of search(sources, this.thinker)) {
          await wait(null);
          state = {
            total,
            done: state.done + 1,
            found: [...new Set([...(id ? [id] : []), ...state.found])],
          };
          this.searching.value = state;
        }
      }
      await wait(null);
      this.next();
    });
  }

  /** Drops whatever is under way, and frees the engine's memory. */
  close(): void {
    this.action += 1;
    this.thinker.close();
  }

  /** Sets the next puzzle. A search ends here, with what it has found. */
  next(): void {
    this.run(async wait => {
      const { found = this.searching.value?.found, source, seen, takesAll } = this.progress.value;
      const all = (await wait(listPuzzles())).puzzles;
      const members = source
        ? (found ?? []).flatMap(id => all.filter(it => it.id === id))
        : all.filter(isIn(this.query));
      const [first, ...rest] = members.filter(
        ({ id, status }) =>
          !seen.includes(id) && (source || takesAll || status === "due" || status === "new"),
      );
      const record = first && (await wait(loadPuzzle(first.id)));
      const attempt =
        first && record
          ? {
              id: first.id,
              record,
              moves: [],
              hints: 0,
              isFailed: false,
              feedback: null,
            }
          : null;
      const view = attempt && (await wait(ask(rust, "view", { at: attempt })));
      this.size = members.length;
      this.searching.value = null;
      this.shown.value = view && { view, count: 0 };
      this.save({ found, attempt, left: rest.length, seen: first ? [...seen, first.id] : seen });
    });
  }

  /** Goes through the whole set again. */
  repeat(): void {
    this.save({ seen: [], solved: 0, takesAll: true });
    this.next();
  }

  play(cell: Cell): void {
    this.try(async (wait, { record, moves }) => {
      const refusal = await this.show(wait, [...moves, cell]).then(() => null, messageOf);
      if (refusal) return this.update({ feedback: { kind: "refused", words: refusal } });
      const feedback = await wait(ask(this.thinker, "judge", { at: { record, moves }, cell }));
      const { line, ...verdict } = feedback;
      if (feedback.kind === "wrong") return this.giveAway(wait, feedback, moves.length + 1);
      if (feedback.kind === "unproved") {
        this.update({ feedback: verdict });
        return this.show(wait, moves);
      }
      const reached = [...moves, ...(line ?? [])];
      const attempt = this.update({ moves: reached, hints: 0, feedback: verdict });
      if (feedback.kind === "solved" && attempt && !attempt.isFailed) {
        this.save({ solved: this.progress.value.solved + 1 });
        await wait(grade(attempt.id, true));
      }
      await this.playOut(wait, reached, moves.length + 1);
    });
  }

  hint(): void {
    this.try(async (wait, { record, moves, hints }) => {
      const stage = Math.min(hints, HINT_STAGES - 1);
      await this.show(wait, moves);
      const feedback = await wait(ask(this.thinker, "hint", { at: { record, moves }, stage }));
      if (feedback.cell) await this.fail(wait);
      this.update({ hints: stage + 1, feedback });
    });
  }

  reveal(): void {
    this.try(async (wait, { record, moves }) => {
      await this.show(wait, moves);
      const feedback = await wait(ask(this.thinker, "solve", { at: { record, moves } }));
      if (feedback.line) await this.giveAway(wait, feedback, moves.length);
      else this.update({ feedback });
    });
  }

  /** Takes a line that was played out off the board. */
  takeBack(): void {
    this.try(async (wait, { moves }) => {
      await this.show(wait, moves);
      this.update({ feedback: null });
    });
  }

  /** Fails the puzzle, and plays out the feedback's line. `from` moves are on the board already. */
  private async giveAway(wait: Wait, feedback: Feedback, from: number): Promise<void> {
    await this.fail(wait);
    const moves = this.update({ feedback })?.moves ?? [];
    // A long line need not be watched to its end.
    this.isBusy.value = false;
    await this.playOut(wait, [...moves, ...(feedback.line ?? [])], from);
  }

  /** A failure is stored at once, so that leaving or reloading does not undo it. */
  private async fail(wait: Wait): Promise<void> {
    const { attempt } = this.progress.value;
    if (!attempt || attempt.isFailed) return;
    this.update({ isFailed: true });
    await wait(grade(attempt.id, false));
  }

  private async playOut(wait: Wait, moves: Cell[], from: number): Promise<void> {
    for (let count = from + 1; count <= moves.length; count += 1) {
      await wait(new Promise(resolve => setTimeout(resolve, PACE_MS)));
      await this.show(wait, moves.slice(0, count));
    }
  }

  private async show(wait: Wait, moves: Cell[]): Promise<void> {
    const record = this.progress.value.attempt?.record;
    if (!record) return;
    const view = await wait(ask(rust, "view", { at: { record, moves } }));
    this.shown.value = { view, count: moves.length };
  }

  private try(work: (wait: Wait, attempt: Attempt) => Promise<unknown>): void {
    const { attempt } = this.progress.value;
    if (attempt) this.run(wait => work(wait, attempt));
  }

  /** Starts an action in place of any that is under way. */
  private run(work: (wait: Wait) => Promise<unknown>): void {
    this.thinker.stop();
    const action = ++this.action;
    const wait: Wait = async value => {
      const result = await value;
      return action === this.action ? result : new Promise<never>(() => {});
    };
    this.isBusy.value = true;
    void work(wait)
      .catch(report)
      .then(() => {
        if (action === this.action) this.isBusy.value = false;
      });
  }

  private update(changes: Partial<Attempt>): Attempt | undefined {
    const { attempt } = this.progress.value;
    if (!attempt) return undefined;
    const updated = { ...attempt, ...changes };
    this.save({ attempt: updated });
    return updated;
  }

  private save(changes: Partial<Progress>): void {
    this.progress.value = { ...this.progress.value, ...changes };
    readdress(["puzzle", this.query].filter(Boolean).join("&"), this.progress.value);
  }
}

/** Awaits a value, and never returns if a later action has started meanwhile. */
type Wait = <T>(value: T | Promise<T>) => Promise<T>;
