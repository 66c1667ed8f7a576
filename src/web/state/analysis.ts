// The open analysis: finds it from the address, forwards actions to Rust, and keeps each change.

import { signal } from "@preact/signals";
import type { Cell } from "../board/position";
import {
  type AnalysisAction,
  type AnalysisRecord,
  type AnalysisView,
  ask,
} from "../engine/analysis";
import { rust } from "../engine/client";
import type { GameRecord, Kept, OpenedGame, Summary, TreeRecord } from "../engine/protocol";
import { go, readdress, route } from "./navigation";
import { notify, report } from "./notices";
import { analyses, games, isSameRecord, newRow, Slot, trees } from "./storage";

/** The keys of the address that say which analysis, and where in it. The rest is a game's link. */
const OWN_KEYS = /^(id|of|file|node|at)=/;
/** Browsers refuse to change the address as fast as a held key steps. */
const ADDRESS_PAUSE_MS = 150;
const PLAYING_PACE_MS = 1000;

export interface OpenAnalysis {
  /** The arrival at the screen that it was opened for. */
  visit: number | undefined;
  slot: Slot<AnalysisRecord>;
  /** Whether it is in storage. Merely looking at a game keeps nothing. */
  isKept: boolean;
  record: AnalysisRecord;
  tree: Kept<TreeRecord> | undefined;
  game: Summary;
  view: AnalysisView;
}

export const analysis = signal<OpenAnalysis | null>(null);

/** The line that was last played out, and the index of the reviewed move that it explains. */
export const playedOut = signal<{ nodes: number[]; origin: number } | null>(null);

const isCurrent = (visit: number | undefined): boolean => route.value?.visit === visit;

const blank = (game: GameRecord, of: string | null, tree: string | null): AnalysisRecord => ({
  version: 1,
  game,
  of,
  tree,
  edits: [],
  review: null,
});

/** The latest analysis of the same game with the same variations. */
const twinOf = async (game: GameRecord, tree: string | null) =>
  (await analyses.all()).find(
    ({ record }) => record?.tree === tree && isSameRecord(record.game, game),
  );

/** Goes to the analysis of a kept game. `link` stands in if the game is not in storage. */
export function analyseGame(id: string, link: string | null, review = false): void {
  go(["analysis", `of=${encodeURIComponent(id)}`, link].filter(Boolean).join("&"), { review });
}

/** Keeps a file's game, or finds the earlier work on it. Returns the row, and what to say. */
async function keepFile(file: OpenedGame, isAfresh: boolean) {
  const { record: game, tree } = file;
  if (tree && !(await trees.isStored(tree.id))) await trees.put([newRow(tree.record, tree.id)]);
  const twin = isAfresh ? undefined : await twinOf(game, tree?.id ?? null);
  const row = twin ?? newRow(blank(game, null, tree?.id ?? null));
  if (!twin) await analyses.put([row]);
  const hasWork = row.record.edits.length > 1;
  const text = [...file.notices, hasWork ? "This has your earlier changes." : ""].join(" ").trim();
  const afresh = { label: "Start afresh", run: () => analyseFile(file, true).catch(report) };
  return { row, tell: () => text && notify({ text, button: hasWork ? afresh : undefined }) };
}

export async function analyseFile(file: OpenedGame, isAfresh = false): Promise<void> {
  const { row, tell } = await keepFile(file, isAfresh);
  go(`analysis&id=${row.id}`);
  tell();
}

/** The file that `noughts web` has put into this page, if it is the one with this id. */
async function handedOver(id: string): Promise<Kept<AnalysisRecord> | undefined> {
  const held = JSON.parse(document.getElementById("handover")?.textContent ?? "null");
  if (held?.id !== id) {
    notify({ text: "This page no longer holds that file's variations. Open the file again." });
    return undefined;
  }
  const { row, tell } = await keepFile(held.game, false);
  tell();
  return row;
}

/** What the address names: a kept analysis, a file, a kept game, or else the game of its link. */
async function find(fields: URLSearchParams, link: string) {
  const [id, of, file] = ["id", "of", "file"].map(key => fields.get(key));
  const own = id ? await analyses.get(id) : file ? await handedOver(file) : undefined;
  const played = await games.get(own?.record.of ?? of ?? "");
  const whole = (kept: Kept<AnalysisRecord>) => ({ kept, record: kept.record, played });
  if (own) return { ...whole(own), node: numberOf(fields.get("node")) };
  if (played) {
    const kept = (await analyses.all()).find(({ record }) => record?.of === played.id);
    return kept ? whole(kept) : { record: blank(played.record, played.id, null) };
  }
  if (!link && (id || of || file)) throw new Error("It is not kept in this browser.");
  const game = await rust.call("start", { link, seed: 0 });
  // An empty board always starts afresh.
  const twin = /\b(moves|load)=/.test(link) ? await twinOf(game, null) : undefined;
  return twin ? whole(twin) : { record: blank(game, null, null) };
}

const numberOf = (text: string | null): number | undefined =>
  /^\d{1,9}$/.test(text ?? "") ? Number(text) : undefined;

/** Opens what `query`, the address after `analysis&`, names. */
export async function openAnalysis(query: string): Promise<void> {
  const visit = route.value?.visit;
  const [fields, parts] = [new URLSearchParams(query), query.split("&")];
  const found: {
    record: AnalysisRecord;
    kept?: Kept<AnalysisRecord>;
    played?: Kept;
    node?: number;
  } = await find(fields, parts.filter(part => !OWN_KEYS.test(part)).join("&"));
  const { record, kept, played, node } = found;
  const tree = record.tree ? await trees.get(record.tree) : undefined;
  if (record.tree && !tree) {
    throw new Error("Its file's variations are not in storage. Open that file again.");
  }
  if (!isCurrent(visit)) return;
  const at = numberOf(fields.get("at"));
  const opening = { record, tree: tree?.record, game: played?.record, node, at };
  const { game, view } = await ask(rust, "open", opening);
  show({
    visit,
    slot: new Slot(analyses, kept),
    isKept: kept !== undefined,
    record,
    tree,
    game,
    view,
  });
}

export function closeAnalysis(): void {
  clearTimeout(playing);
  analysis.value = null;
  playedOut.value = null;
}

function show(next: OpenAnalysis): void {
  const { slot, view, tree, visit } = next;
  const isKept = next.isKept || view.canUndo || Boolean(view.record?.review);
  if (view.record && isKept) {
    // The browser asks before it leaves a page whose last change is still on its way to the disk.
    const hold = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", hold);
    void slot.save(view.record).then(() => {
      removeEventListener("beforeunload", hold);
      address();
    });
    // Another tab may have deleted the analysis, and its variations with it.
    if (tree) void trees.isStored(tree.id).then(async is => is || (await trees.put([tree])));
  }
  if (!isCurrent(visit)) return;
  analysis.value = { ...next, isKept, record: view.record ?? next.record };
  address();
}

let pause: "none" | "idle" | "due" = "none";

/** Has the address follow the cursor: at once, or at the end of the pause after the last change. */
function address(): void {
  if (!analysis.value || !isCurrent(analysis.value.visit)) return;
  if (pause !== "none") {
    pause = "due";
    return;
  }
  const { slot, record, view } = analysis.value;
  const own = { id: slot.id, node: `${view.node}`, ...(record.of && { of: record.of }) };
  const fields = new URLSearchParams({ ...own, at: `${view.moves}` });
  readdress(["analysis", fields, view.link].filter(Boolean).join("&"));
  pause = "idle";
  setTimeout(() => {
    const isDue = pause === "due";
    pause = "none";
    if (isDue) address();
  }, ADDRESS_PAUSE_MS);
}

let playing: ReturnType<typeof setTimeout> | undefined;
/** Counts the actions, so that a line stops playing out at the player's next. */
let actions = 0;

export async function act(action: AnalysisAction): Promise<AnalysisView | undefined> {
  const before = analysis.value;
  if (!before || !isCurrent(before.visit)) return undefined;
  actions += 1;
  clearTimeout(playing);
  // An undo frees the numbers of its nodes for other moves.
  if (action === "undo") playedOut.value = null;
  const view = await ask(rust, "act", { action }).catch(report);
  const latest = analysis.value?.slot === before.slot ? analysis.value : before;
  if (view) show({ ...latest, view });
  return view ?? undefined;
}

/** Adds a line after a node, and steps through it. `origin` is the reviewed move that it is about. */
export async function playOut(after: number, moves: Cell[], origin: number): Promise<void> {
  const step = async (action: AnalysisAction, rest?: number[]) => {
    const own = actions + 1;
    const view = await act(action);
    if (!view || own !== actions) return;
    if (!rest) playedOut.value = { nodes: view.line, origin };
    const [next, ...later] = rest ?? view.line.slice(1);
    if (next) playing = setTimeout(() => step({ go: next }, later), PLAYING_PACE_MS);
  };
  await step({ line: { after, moves, stop: 1 } });
}

/** Deletes an analysis, and its file's variations if no other has them. Returns how to undo that. */
export async function removeAnalysis(row: Kept<AnalysisRecord>): Promise<() => Promise<void>> {
  await analyses.remove(row.id);
  const id = row.record?.tree;
  const isShared = (await analyses.all()).some(({ record }) => record?.tree === id);
  const tree = id && !isShared ? await trees.get(id) : undefined;
  if (tree) await trees.remove(tree.id);
  return async () => {
    await trees.put(tree ? [tree] : []);
    await analyses.put([row]);
  };
}
