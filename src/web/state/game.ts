// The game in play: forwards actions to the session, keeps each result, and runs the AI's thinking.

import { signal } from "@preact/signals";
import { Client, randomSeed, rust } from "../engine/client";
import type { Action, GameRecord, Job, View } from "../engine/protocol";
import { messageOf, notify, report } from "./notices";
import * as stopwatch from "./stopwatch";
import type { Slot } from "./storage";

/** A reply that came at once would hide the player's own move. */
const LEAST_PAUSE_MS = 550;
const FURTHER_PAUSE_MS = 350;

export interface Sitting {
  /** Tells apart the games that this tab has opened. */
  number: number;
  slot: Slot;
  view: View;
}

export const sitting = signal<Sitting | null>(null);

/** A busy worker reads no message, so the only way to stop its search is to end it. */
const thinker = new Client();
let thinkingOn: Job | null = null;
/** Goes up whenever a game is left, so that what was asked for it is dropped. */
let number = 0;

export function leave(): void {
  number += 1;
  stopwatch.suspend();
  void think(null);
}

export async function open(record: GameRecord, slot: Slot): Promise<void> {
  leave();
  const opened = number;
  show({ number: opened, slot, view: await rust.call("open", { record, seed: randomSeed() }) });
}

export async function act(action: Action): Promise<void> {
  const before = sitting.value;
  if (before?.number !== number) return;
  const elapsed = stopwatch.lap();
  await rust.call("act", { action, elapsed }).then(view => show({ ...before, view }), report);
}

function show(next: Sitting): void {
  const { slot, view } = next;
  const id = slot.id;
  void slot.save(view.isWorthKeeping ? view.record : undefined).then(() => {
    // The game has moved to a slot of its own, which the address has to follow.
    if (slot.id !== id && sitting.value?.slot === slot) sitting.value = { ...sitting.value };
  });
  if (next.number !== number) return;
  sitting.value = next;
  const isNewJob = view.job?.id !== thinkingOn?.id;
  if (view.canMove || !view.job) stopwatch.start(view, callTime);
  else if (isNewJob) stopwatch.reset();
  else stopwatch.follow(view);
  if (isNewJob) void think(view.job);
}

const callTime = () => act("wait");

/** An AI is charged for its thinking alone: not for starting a worker, nor for the pause. */
async function decide(job: Job): Promise<unknown> {
  const isTimed = !job.isHint && sitting.value?.view.clock;
  if (isTimed) await thinker.call("catalogue", {});
  const view = sitting.value?.view;
  if (thinkingOn !== job || !view) return undefined;
  if (isTimed) stopwatch.start(view, callTime);
  return thinker.call("think", { task: job.task }).finally(() => {
    if (isTimed && thinkingOn === job) stopwatch.stop();
  });
}

async function think(job: Job | null): Promise<void> {
  thinker.stop();
  thinkingOn = job;
  if (!job) return;
  const pause = job.isHint ? 0 : LEAST_PAUSE_MS + Math.random() * FURTHER_PAUSE_MS;
  try {
    const paused = new Promise(resolve => setTimeout(resolve, pause));
    const [decision] = await Promise.all([decide(job), paused]);
    if (thinkingOn === job) await act({ answer: { id: job.id, decision } });
  } catch (error) {
    const run = () => thinkingOn === job && think(job);
    notify({ text: messageOf(error), isError: true, button: { label: "Try again", run } });
  }
}
