// The puzzles on this device: which there are, which belong to a set, and how new ones are found
// in the player's games.

import { range } from "../board/position";
import { type Client, rust } from "../engine/client";
import type { GameRecord, Kept, Summary } from "../engine/protocol";
import { ask, type Found, type Listed, type Listing, type PuzzleRecord } from "../engine/puzzles";
import { go } from "./navigation";
import { allGames, newRow, puzzles, readSetting, writeSetting } from "./storage";

/** The setting that holds, by each kept game's id, its `updated` when it was searched. */
const SEARCHED = "searchedGames";

const now = (): number => Math.floor(Date.now() / 1000);

export const listPuzzles = async (): Promise<Listing> =>
  ask(rust, "list", {
    kept: (await puzzles.all()).map(({ id, record }) => [id, record]),
    now: now(),
  });

export const loadPuzzle = async (id: string): Promise<PuzzleRecord> =>
  (await puzzles.get(id))?.record ?? ask(rust, "builtIn", { id });

/** Records a try, which sets when the puzzle comes back. */
export async function grade(id: string, solved: boolean): Promise<void> {
  const record = await loadPuzzle(id);
  await puzzles.put([newRow(await ask(rust, "grade", { record, solved, now: now() }), id)]);
}

/** Whether a puzzle is in the set that a query names, as `game=renju&level=2` or `set=mine`. */
export function isIn(query: string): (puzzle: Listed) => boolean {
  const keys = new URLSearchParams(query.toLowerCase());
  if (keys.get("game") === "connect4") keys.set("game", "four-in-a-row");
  const set = keys.get("set");
  if (set) return puzzle => (set === "due" ? puzzle.status === "due" : puzzle.isMine);
  const fits = (key: string, value: unknown) => !keys.get(key) || keys.get(key) === `${value}`;
  return ({ game, level, theme }) =>
    game !== null && fits("game", game) && fits("level", level) && fits("theme", theme);
}

/** A game to search for puzzles. */
export interface Source {
  record: GameRecord;
  /** The indices of the moves to look at. */
  moves: number[];
  /** The row that it comes from, if the whole of a kept game is searched. */
  kept?: Kept;
}

/** Whether a player is a person on this device. */
export const isOwn = ({ players, here }: Summary, player = 0): boolean =>
  players[player]?.ai === null && (here ?? player) === player;

/** The indices of the moves that such a person made. */
const ownMoves = (game: Summary): number[] =>
  range(0, game.moves - 1).filter(index => isOwn(game, game.pieces.at(index - game.moves)?.player));

const searchedGames = async (): Promise<Record<string, number>> => ({
  ...((await readSetting(SEARCHED)) as object),
});

/** The kept games that have changed since they were searched, the latest first. */
export async function unsearchedGames(): Promise<Source[]> {
  const searched = await searchedGames();
  const rows = (await allGames()).filter(({ id, updated }) => searched[id] !== updated);
  const summaries = await rust.call("summaries", { kept: rows });
  return rows.flatMap((kept, index) => {
    const game = summaries[index];
    const moves = game?.players.length === 2 ? ownMoves(game) : [];
    return moves.length ? [{ record: kept.record, moves, kept }] : [];
  });
}

/** The progress stays, if the position is known from another game or from a built-in set. */
async function keep({ id, record }: Found): Promise<void> {
  const known = (await puzzles.get(id))?.record;
  if (known?.isMine || (known && known.version !== record.version)) return;
  await puzzles.put([newRow({ ...record, card: known?.card ?? null }, id)]);
}

/** Keeps the puzzles in these games. After each move it yields the id of its puzzle, or null. */
export async function* search(sources: Source[], thinker: Client): AsyncGenerator<string | null> {
  for (const { record, moves, kept } of sources) {
    let later: PuzzleRecord | null = null;
    // Most mistakes come late in a game, where proofs are quick and help with the moves before.
    for (const index of moves.toReversed()) {
      const found: Found | null = await ask(thinker, "find", { record, index, later });
      later = found?.record ?? later;
      const isNew = found !== null && !found.isRepeat;
      if (isNew) await keep(found);
      yield isNew ? found.id : null;
    }
    if (kept) await writeSetting(SEARCHED, { ...(await searchedGames()), [kept.id]: kept.updated });
  }
}

/** Sets puzzles from these moves of a reviewed game. */
export const retryMistakes = (source: Source): void => go("puzzle&set=review", { source });
