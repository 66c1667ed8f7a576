// What is kept on the device, in IndexedDB. `docs/browser.md` describes the format, which every
// later release must still read.

import { signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { GameRecord, Kept } from "../engine/protocol";
import { notify } from "./notices";

interface Schema extends DBSchema {
  games: { key: string; value: Kept };
  settings: { key: string; value: unknown };
}

/** Whether games are being kept only until this tab closes. */
export const isFailing = signal(false);

/** The games that the database would not take. */
const unsaved = new Map<string, Kept>();

async function connect(): Promise<IDBPDatabase<Schema>> {
  const database = await openDB<Schema>("noughts", 1, {
    upgrade(created) {
      created.createObjectStore("games", { keyPath: "id" });
      created.createObjectStore("settings");
    },
  });
  // A later release, in another tab, cannot upgrade the database while it is open here.
  database.onversionchange = () => database.close();
  return database;
}

let connection: Promise<IDBPDatabase<Schema>> | null = null;

/** Runs `work`, and gives `undefined` if storage is full or refused. */
async function attempt<T>(work: (db: IDBPDatabase<Schema>) => Promise<T>): Promise<T | undefined> {
  try {
    connection ??= connect();
    return await work(await connection);
  } catch {
    // A phone may close the connection of a tab in the background, so the next try opens another.
    connection = null;
    isFailing.value = true;
    return undefined;
  }
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const isSameRecord = (a?: GameRecord, b?: GameRecord): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** Writes go one after another, and a read waits for those before it. */
let writes: Promise<unknown> = Promise.resolve();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = writes.then(work);
  writes = done;
  return done;
}

/** Every game, the latest first. */
export async function allGames(): Promise<Kept[]> {
  const stored = (await inTurn(() => attempt(db => db.getAll("games")))) ?? [];
  const games = [...stored.filter(({ id }) => !unsaved.has(id)), ...unsaved.values()];
  return games.sort((a, b) => b.updated - a.updated);
}

export const removeGame = (id: string): Promise<unknown> =>
  inTurn(() => {
    unsaved.delete(id);
    return attempt(db => db.delete("games", id));
  });

/** Adds games under ids that no other has. */
export const addGames = (games: Kept[]): Promise<unknown> =>
  inTurn(async () => {
    const added = await attempt(db => {
      const { store, done } = db.transaction("games", "readwrite");
      return Promise.all([done, ...games.map(game => store.add(game))]);
    });
    if (!added) for (const game of games) unsaved.set(game.id, game);
  });

/** One game's place in storage, as this tab knows it. */
export class Slot {
  id: string;
  /** What this tab last read or wrote there. */
  private known: GameRecord | undefined;

  constructor(kept?: Kept) {
    this.id = kept?.id ?? newId();
    this.known = kept?.record;
  }

  /** Stores the game, or with `undefined` empties the slot. Another tab's moves always stay. */
  save(record: GameRecord | undefined): Promise<void> {
    return inTurn(async () => {
      if (isSameRecord(record, this.known) && !unsaved.has(this.id)) return;
      unsaved.delete(this.id);
      const saved = await attempt(db => this.write(db, record));
      if (saved) isFailing.value = unsaved.size > 0;
      else if (record) unsaved.set(this.id, { id: this.id, updated: Date.now(), record });
    });
  }

  private async write(db: IDBPDatabase<Schema>, record: GameRecord | undefined) {
    // The look and the write are one transaction, which no other tab's can come between.
    const { store, done } = db.transaction("games", "readwrite");
    const replace = async () => {
      const found = (await store.get(this.id))?.record;
      if (found && !isSameRecord(found, this.known) && !isSameRecord(found, record)) {
        this.id = newId();
        notify({ text: "This game has gone on in another tab. Both are kept in My games." });
      }
      await (record
        ? store.put({ id: this.id, updated: Date.now(), record })
        : store.delete(this.id));
    };
    await Promise.all([done, replace()]);
    this.known = record;
    return true;
  }
}

export const readSetting = (name: string): Promise<unknown> =>
  attempt(db => db.get("settings", name));

export const writeSetting = (name: string, value: unknown): Promise<unknown> =>
  attempt(db => db.put("settings", value, name));
