// What is kept on the device, in IndexedDB. `docs/browser.md` describes the format, which every
// later release must still read.

import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import type { AnalysisRecord } from "../engine/analysis";
import type { GameRecord, Kept, TreeRecord } from "../engine/protocol";
import type { PuzzleRecord } from "../engine/puzzles";
import { notify } from "./notices";

/** Whether games are being kept only until this tab closes. */
export const isFailing = signal(false);

async function connect(): Promise<IDBPDatabase> {
  const database = await openDB("noughts", 2, {
    upgrade(upgraded, from) {
      const add = (name: string) => upgraded.createObjectStore(name, { keyPath: "id" });
      if (from < 1) {
        add("games");
        upgraded.createObjectStore("settings");
      }
      if (from < 2) ["analyses", "trees", "puzzles"].forEach(add);
    },
  });
  // A later release, in another tab, cannot upgrade the database while it is open here.
  database.onversionchange = () => database.close();
  return database;
}

let connection: Promise<IDBPDatabase> | null = null;

/** Runs `work`, and gives `undefined` if storage is full or refused. */
async function attempt<T>(work: (db: IDBPDatabase) => Promise<T>): Promise<T | undefined> {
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

export const isSameRecord = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** Writes go one after another, and a read waits for those before it. */
let writes: Promise<unknown> = Promise.resolve();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = writes.then(work);
  writes = done;
  return done;
}

/** One object store of rows. A row that the database will not take stays until the tab closes. */
export class Store<Record> {
  /** The rows that the database would not take. */
  private readonly unsaved = new Map<string, Kept<Record>>();

  constructor(private readonly name: string) {}

  /** Every row, the latest first. */
  async all(): Promise<Kept<Record>[]> {
    const stored: Kept<Record>[] = (await inTurn(() => attempt(db => db.getAll(this.name)))) ?? [];
    const rows = [...stored.filter(({ id }) => !this.unsaved.has(id)), ...this.unsaved.values()];
    return rows.sort((a, b) => b.updated - a.updated);
  }

  get(id: string): Promise<Kept<Record> | undefined> {
    return inTurn(async () => this.unsaved.get(id) ?? attempt(db => db.get(this.name, id)));
  }

  /** Whether the row would be there after a reload. */
  async isStored(id: string): Promise<boolean> {
    const count = () => attempt(db => db.count(this.name, id));
    return inTurn(async () => !this.unsaved.has(id) && (await count()) === 1);
  }

  /** Adds rows, in place of any with the same ids. */
  put(rows: Kept<Record>[]): Promise<void> {
    return inTurn(async () => {
      const added = await attempt(db => {
        const { store, done } = db.transaction(this.name, "readwrite");
        return Promise.all([done, ...rows.map(row => store.put(row))]);
      });
      for (const row of rows) this.settle(row.id, added ? undefined : row);
    });
  }

  remove(id: string): Promise<unknown> {
    return inTurn(() => {
      this.unsaved.delete(id);
      return attempt(db => db.delete(this.name, id));
    });
  }

  /** Stores `record` in a slot, or with `undefined` empties it. Another tab's changes always stay. */
  save(slot: Slot<Record>, record: Record | undefined): Promise<void> {
    const own = ++slot.saves;
    return inTurn(async () => {
      // Typing is quicker than a slow disk, so only the latest of those that wait is written.
      if (own !== slot.saves) return;
      if (isSameRecord(record, slot.known) && !this.unsaved.has(slot.id)) return;
      this.unsaved.delete(slot.id);
      const saved = await attempt(db => this.replace(db, slot, record));
      if (saved || record) {
        this.settle(slot.id, saved || !record ? undefined : newRow(record, slot.id));
      }
    });
  }

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  /** Notes how a write went. `refused` is the row, if the database would not take it. */
  private settle(id: string, refused: Kept<Record> | undefined): void {
    if (refused) this.unsaved.set(id, refused);
    else this.unsaved.delete(id);
    isFailing.value = [games, analyses, trees, puzzles].some(store => store.hasUnsaved);
  }

  private async replace(db: IDBPDatabase, slot: Slot<Record>, record: Record | undefined) {
    // The look and the write are one transaction, which no other tab's can come between.
    const { store, done } = db.transaction(this.name, "readwrite");
    const write = async () => {
      const found = (await store.get(slot.id))?.record;
      if (found && !isSameRecord(found, slot.known) && !isSameRecord(found, record)) {
        slot.id = newId();
        notify({ text: "This has gone on in another tab. Both are kept in My games." });
      }
      await (record ? store.put(newRow(record, slot.id)) : store.delete(slot.id));
    };
    await Promise.all([done, write()]);
    slot.known = record;
    return true;
  }
}

export const newRow = <Record>(record: Record, id = newId()): Kept<Record> => ({
  id,
  updated: Date.now(),
  record,
});

export const games = new Store<GameRecord>("games");
export const analyses = new Store<AnalysisRecord>("analyses");
/** The variations that came with files. They never change, so an edit does not rewrite them. */
export const trees = new Store<TreeRecord>("trees");
/** The progress with each puzzle. */
export const puzzles = new Store<PuzzleRecord>("puzzles");

export const allGames = (): Promise<Kept[]> => games.all();

/** One row's place in a store, as this tab knows it. */
export class Slot<Record = GameRecord> {
  id: string;
  /** What this tab last read or wrote there. */
  known: Record | undefined;
  /** How many saves have been asked for. */
  saves = 0;

  constructor(
    private readonly store: Store<Record>,
    kept?: Kept<Record>,
  ) {
    this.id = kept?.id ?? newId();
    this.known = kept?.record;
  }

  save(record: Record | undefined): Promise<void> {
    return this.store.save(this, record);
  }
}

export const readSetting = (name: string): Promise<unknown> =>
  attempt(db => db.get("settings", name));

export const writeSetting = (name: string, value: unknown): Promise<unknown> =>
  attempt(db => db.put("settings", value, name));
