// Games into and out of the page: files, and links for a friend.

import { rust } from "../engine/client";
import type { GameRecord, Kept, Summary, View } from "../engine/protocol";
import { openGame } from "./navigation";
import { notify } from "./notices";
import { allGames, games, isSameRecord, newId } from "./storage";

/** Rust refuses a file long before this. Reading no further keeps a film out of memory. */
const MOST_BYTES_READ = 65 << 20;

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const day = new Date().toLocaleDateString("sv");
  Object.assign(document.createElement("a"), { href, download: `${name}-${day}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export async function downloadGame({ title }: Summary, record: GameRecord): Promise<void> {
  download(title.toLowerCase().replace(/\W+/g, "-"), await rust.call("write", { record }));
}

export async function exportGames(): Promise<void> {
  download("noughts-games", await rust.call("export", { kept: await allGames() }));
}

/** Adds the games of an export that are not here yet. None that is here is replaced. */
async function importGames(rows: Kept[]): Promise<void> {
  const key = ({ updated, record }: Kept) => JSON.stringify([updated, record]);
  const here = new Set((await allGames()).map(key));
  const added = rows.filter(game => !here.has(key(game)));
  await games.put(added.map(game => ({ ...game, id: newId() })));
  notify({ text: `Games added: ${added.length}. Here already: ${rows.length - added.length}.` });
}

export async function openFile(file: File): Promise<void> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
  const read = await rust.call("read", { name: file.name }, bytes);
  if ("kept" in read) return importGames(read.kept);
  const twin = (await allGames()).find(({ record }) => isSameRecord(record, read.record));
  await openGame(read.record, twin);
  if (read.notices.length > 0) notify({ text: read.notices.join(" ") });
}

export async function sendLink({ link, title }: View): Promise<void> {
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
