// Measures the turn in progress. Rust keeps the clocks, and is told this time with each action.
// Time passes only while the game is on screen: a phone freezes a hidden tab without notice.

import { signal } from "@preact/signals";
import type { View } from "../engine/protocol";

const TICK_MS = 100;
/** A longer gap between two ticks means that the device has slept. */
const LONGEST_GAP_MS = 1000;

/** The milliseconds by which the running clock is behind the view's. */
export const elapsed = signal(0);

let turn: { view: View; onFlag(): void; timer: number } | null = null;
/** The part of `elapsed` that Rust has been told. */
let told = 0;
/** When the last tick was, or null while the tab is hidden. */
let lastTick: number | null = null;

function tick(): void {
  const now = performance.now();
  if (turn && lastTick !== null) elapsed.value += Math.min(now - lastTick, LONGEST_GAP_MS);
  lastTick = document.hidden ? null : now;
}

function watchFlag(): void {
  tick();
  const { actor = 0, clock } = turn?.view ?? {};
  if (clock && elapsed.value >= (clock.leftMs[actor] ?? 0)) turn?.onFlag();
}

/**
 * Takes out the time that was put aside for this position, and puts `ms` in its place. A closing
 * page cannot wait for a worker or for IndexedDB, so this goes to Web Storage.
 */
function exchange({ link, isWorthKeeping }: View, ms: number): number {
  try {
    // A game that is not kept ends with its tab.
    const [storage, key] = [isWorthKeeping ? localStorage : sessionStorage, `noughts-turn:${link}`];
    const before = Math.max(0, Number(storage.getItem(key)) || 0);
    if (ms > 0) storage.setItem(key, `${Math.round(ms)}`);
    else storage.removeItem(key);
    return before;
  } catch {
    // Storage is full or blocked, which the page says already.
    return 0;
  }
}

/** Only a person's time is put aside. An AI that was cut short has to think afresh. */
function putAside(ms: number): void {
  if (turn?.view.canMove) exchange(turn.view, ms);
}

/** Times the turn that `view` shows, if its clock runs. `onFlag` is called once no time is left. */
export function start(view: View, onFlag: () => void): void {
  reset();
  if (!view.clock?.isRunning) return;
  if (view.canMove) elapsed.value = exchange(view, 0);
  turn = { view, onFlag, timer: window.setInterval(watchFlag, TICK_MS) };
}

/** Goes on with the same turn, from a view that has been charged for all that Rust was told. */
export function follow(view: View): void {
  elapsed.value -= told;
  told = 0;
  if (turn) turn.view = view;
}

export function reset(): void {
  stop();
  elapsed.value = 0;
  told = 0;
}

/** The time so far stays, for Rust to be told. */
export function stop(): void {
  tick();
  clearInterval(turn?.timer);
  turn = null;
}

/** Stops, and keeps the time for when this game is opened again. */
export function suspend(): void {
  tick();
  if (turn?.view.isWorthKeeping) putAside(elapsed.value - told);
  stop();
}

/** The whole milliseconds that Rust has yet to be told. */
export function lap(): number {
  tick();
  const ms = Math.max(0, Math.ceil(elapsed.value - told));
  told += ms;
  return ms;
}

// A page is hidden before it is reloaded or closed.
document.addEventListener("visibilitychange", () => {
  tick();
  putAside(document.hidden ? elapsed.value - told : 0);
});
