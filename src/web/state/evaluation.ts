// The engine's work for the analysis board: the best lines of the position on show, and a review.

import { signal } from "@preact/signals";
import { type AnalysisView, ask, type Line } from "../engine/analysis";
import { Client, rust } from "../engine/client";
import { act, analysis } from "./analysis";
import { report } from "./notices";
import { readSetting, writeSetting } from "./storage";

/** Each round's time. A round starts from the tables of the one before, and its lines replace them. */
const ROUNDS_MS = [100, 300, 800, 2000, 5000];
const FURTHER_ROUND_MS = 10_000;
const FURTHER_ROUNDS = 3;
/** A round up to this long is left to finish, since ending the worker would lose its tables. */
const SHORT_MS = 300;
/** A search starts once the position has stood for this long, so that quick stepping has the CPU. */
const SETTLING_MS = 200;

export interface Evaluation {
  lines: Line[];
  depth: number;
  /** How many rounds have been run, and how many are wanted. */
  done: number;
  wanted: number;
}

export const isProved = ({ lines }: Evaluation): boolean =>
  lines.every(({ value }) => value.kind !== "estimate");

export const isSettled = (found?: Evaluation): boolean =>
  found !== undefined && (isProved(found) || found.done >= found.wanted);

/** By the position's key. */
export const evaluations = signal(new Map<string, Evaluation>());
export const isEngineOn = signal(true);

export async function loadEngineSetting(): Promise<void> {
  isEngineOn.value = (await readSetting("engine")) !== false;
}

export function toggleEngine(): void {
  isEngineOn.value = !isEngineOn.value;
  void writeSetting("engine", isEngineOn.value);
}

const searcher = new Client();
let target: AnalysisView | null = null;
let settling: ReturnType<typeof setTimeout> | undefined;
let running: { key: string; ms: number } | null = null;

function note(key: string, found: Evaluation): void {
  evaluations.value = new Map(evaluations.value).set(key, found);
}

/** Has the engine search this position, or with null rest. */
export function follow(view: AnalysisView | null): void {
  target = null;
  clearTimeout(settling);
  if (running && running.key !== view?.key && running.ms > SHORT_MS) {
    searcher.stop();
    running = null;
  }
  settling = setTimeout(() => {
    target = view;
    void runRound();
  }, SETTLING_MS);
}

async function runRound(): Promise<void> {
  if (running || !target || isSettled(evaluations.value.get(target.key))) return;
  const { key, position } = target;
  const { done = 0, wanted = ROUNDS_MS.length } = evaluations.value.get(key) ?? {};
  const round = { key, ms: ROUNDS_MS[done] ?? FURTHER_ROUND_MS };
  running = round;
  const found = await ask(searcher, "lines", { position, ms: round.ms }).catch(report);
  if (running !== round) return;
  running = null;
  if (!found) return;
  note(key, { ...found, done: done + 1, wanted });
  void runRound();
}

export function searchDeeper(key: string): void {
  const found = evaluations.value.get(key);
  if (found) note(key, { ...found, wanted: found.done + FURTHER_ROUNDS });
  void runRound();
}

/** The fraction of the running review that is done, or null if none is running. */
export const reviewProgress = signal<number | null>(null);

const reviewer = new Client(fraction => {
  reviewProgress.value = fraction;
});
/** Goes up whenever a review is stopped, so that nothing more comes of it. */
let reviews = 0;

/** Reviews the main line. Unless the player has moved on meanwhile, it then shows the turning point. */
export async function startReview(): Promise<void> {
  stopReview();
  const [own, from] = [reviews, analysis.value?.view.node];
  reviewProgress.value = 0;
  try {
    const game = await ask(rust, "gameToReview", {});
    if (own !== reviews) return;
    const review = await ask(reviewer, "review", { game });
    const view = await act({ keepReview: review });
    const turning = view?.reviewed[review.turning ?? -1];
    if (turning && view.node === from) await act({ go: turning });
  } catch (error) {
    report(error);
  }
  if (own === reviews) stopReview();
}

export function stopReview(): void {
  reviews += 1;
  reviewer.close();
  reviewProgress.value = null;
}

/** Ends all of the work, and frees its memory. */
export function closeEngine(): void {
  stopReview();
  searcher.close();
  clearTimeout(settling);
  target = running = null;
  evaluations.value = new Map();
}
