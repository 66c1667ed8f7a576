// Games into and out of the page: files, and links for a friend.

import type { AnalysisRecord } from "../engine/analysis";
import { rust } from "../engine/client";
import type { GameRecord, Kept, Stores, Summary, View } from "../engine/protocol";
import { analyseFile } from "./analysis";
import { go, openGame } from "./navigation";
import { notify } from "./notices";
import { analyses, games, isSameRecord, newId, puzzles, trees } from "./storage";

/** Rust refuses a file long before this. Reading no further keeps a film out of memory. */
const MOST_BYTES_READ = 65 << 20;

export function download(title: string, text: string, extension = "json"): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const [name, day] = [
    title.toLowerCase().replace(/\W+/g, "-"),
    new Date().toLocaleDateString("sv"),
  ];
  Object.assign(document.createElement("a"), {
    href,
    download: `${name}-${day}.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export async function downloadGame({ title }: Summary, record: GameRecord): Promise<void> {
  download(title, await rust.call("write", { record }));
}

const everything = async (): Promise<Stores> => ({
  games: await games.all(),
  analyses: await analyses.all(),
  trees: await trees.all(),
  puzzles: await puzzles.all(),
});

export async function exportGames(): Promise<void> {
  download("noughts-games", await rust.call("export", await everything()));
}

/** Adds the rows of an export that are not here yet. No game or analysis that is here is replaced. */
async function importStores(found: Stores): Promise<void> {
  const here = await everything();
  const key = ({ updated, record }: Kept) => JSON.stringify([updated, record]);
  const known = new Map(here.games.map(row => [key(row), row.id]));
  const ids = new Map(found.games.map(row => [row.id, known.get(key(row)) ?? newId()]));
  const added = found.games.filter(row => !known.has(key(row)));
  // Only a damaged export has an id twice, and then each of those games still gets its own.
  const unused = new Set(ids.keys());
  const idOf = ({ id }: Kept) => (unused.delete(id) && ids.get(id)) || newId();
  await games.put(added.map(row => ({ ...row, id: idOf(row) })));

  const work = (row: Kept<AnalysisRecord>) =>
    key({ ...row, record: { ...row.record, of: null } as GameRecord });
  const done = new Set(here.analyses.map(work));
  const analysed = found.analyses.filter(row => !done.has(work(row)));
  const relinked = (record: AnalysisRecord) => ({
    ...record,
    of: ids.get(record?.of ?? "") ?? null,
  });
  await trees.put(found.trees.filter(({ id }) => !here.trees.some(row => row.id === id)));
  await analyses.put(analysed.map(row => ({ ...row, id: newId(), record: relinked(row.record) })));

  const updated = new Map(here.puzzles.map(row => [row.id, row.updated]));
  await puzzles.put(found.puzzles.filter(row => row.updated > (updated.get(row.id) ?? -1)));
  const counts = `Games added: ${added.length}. Here already: ${found.games.length - added.length}.`;
  notify({ text: analysed.length > 0 ? `${counts} Analyses added: ${analysed.length}.` : counts });
}

/** What the player has said about a file. Without `analyse`, a plain game opens for play. */
interface Reading {
  rules?: string;
  index?: number;
  analyse?: boolean;
}

async function openBytes(bytes: Uint8Array, { analyse, ...source }: Reading & { name?: string }) {
  const read = await rust.call("read", source, bytes);
  if ("stores" in read) return importStores(read.stores);
  if (analyse || read.tree) return analyseFile(read);
  const twin = (await games.all()).find(({ record }) => isSameRecord(record, read.record));
  await openGame(read.record, twin);
  if (read.notices.length > 0) notify({ text: read.notices.join(" ") });
}

export async function openFile(file: File, reading: Reading = {}): Promise<void> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
  await openBytes(bytes, { ...reading, name: file.name });
}

/** Opens pasted text: one of the app's own links, or whatever a file may hold. */
export async function openText(text: string, reading: Reading = {}): Promise<void> {
  const link = /^(?:[^\s#([{]*#)?([a-z-]+[=&].*)$/i.exec(text.trim())?.[1];
  if (!link) return openBytes(new TextEncoder().encode(text), reading);
  go(reading.analyse && !/^(analysis|setup)&/.test(link) ? `analysis&${link}` : link);
}

export async function sendLink({ link, title }: Pick<View, "link" | "title">): Promise<void> {
  if (!link) return notify({ text: "This game is too long for a link. Download it instead." });
  const url = new URL(`#${link}`, location.href).href;
  const isOnDisk = location.protocol === "file:";
  try {
    if ("share" in navigator && !isOnDisk && matchMedia("(pointer: coarse)").matches) {
      return await navigator.share({ title, url });
    }
    await navigator.clipboard.writeText(url);
    const further = isOnDisk ? " On another device, paste it into My games." : "";
    notify({ text: `Link copied.${further}` });
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) notify({ text: "Copy the link from the address bar, and send that." });
  }
}
