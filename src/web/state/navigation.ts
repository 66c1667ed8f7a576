// The address and the history. Each screen and each game is one entry. A game's entry has its link
// as the address and its id as the state, so Back, Forward and a reload all find the kept game.

import { effect, signal } from "@preact/signals";
import { randomSeed, rust } from "../engine/client";
import type { GameRecord, Kept, View } from "../engine/protocol";
import { leave, open, sitting } from "./game";
import { messageOf, notice, notify, report } from "./notices";
import { allGames, games, Slot } from "./storage";

export interface Route {
  /** `home`, `play`, or the word that the fragment starts with, as in `#games`. */
  screen: string;
  /** What follows that word and `&`. */
  query?: string;
  /** Tells one arrival at a screen from the next. */
  visit?: number;
  /** Why a link could not be opened. */
  trouble?: string;
}

export const route = signal<Route | null>(null);

/** Goes up with each navigation, so that a slow one cannot overtake a later. */
let visit = 0;

/** Opens the game that `find` gives, in a new entry or in the current one. */
async function enter(find: () => Promise<[GameRecord, Kept?]>, isNewEntry: boolean) {
  const current = ++visit;
  const [record, kept] = await find();
  if (current !== visit) return;
  await open(record, new Slot(games, kept));
  if (current !== visit) return;
  if (isNewEntry) history.pushState(null, "");
  addressed = current;
  route.value = { screen: "play" };
}

/** The visit whose game the current entry is for. */
let addressed = -1;

export const startGame = (link: string, isNewEntry = true): Promise<void> =>
  enter(async () => [await rust.call("start", { link, seed: randomSeed() })], isNewEntry).catch(
    report,
  );

export const openGame = (record: GameRecord, kept?: Kept): Promise<void> =>
  enter(async () => [record, kept], true).catch(report);

/** After a finished game the next takes its entry, so that Back leads out of the whole series. */
export async function playAgain({ record, outcome, moves }: View): Promise<void> {
  const isLeft = !outcome && moves > 0;
  const next = () => rust.call("again", { record, seed: randomSeed() });
  await enter(async () => [await next()], isLeft).catch(report);
  if (isLeft) notify({ text: "The unfinished game is in My games." });
}

async function gameAt(link: string, id: unknown): Promise<[GameRecord, Kept?]> {
  const kept = await allGames();
  const own = kept.find(game => game.id === id);
  if (own) return [own.record, own];
  const followed = await rust.call("follow", { link, kept });
  if (followed.notice) notify({ text: followed.notice });
  return [followed.record, kept.find(game => game.id === followed.continues)];
}

/** The words that name a screen. Any other fragment is a game's link. */
let screens: string[] = [];

/** Goes to a screen. It finds `state` in `history.state`, after a reload too. */
export function go(fragment: string, state: unknown = null): void {
  history.pushState(state, "", `#${fragment}`);
  void arrive();
}

/** Has the current entry follow what is on show. */
export function readdress(fragment: string, state: unknown = null): void {
  try {
    history.replaceState(state, "", `#${fragment}`);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds. The next one catches up.
  }
}

async function arrive(): Promise<void> {
  leave();
  const fragment = location.hash.slice(1);
  if (!notice.value?.button) notice.value = null;
  const [word = "", ...fields] = fragment.split("&");
  if (fragment === "" || screens.includes(word)) {
    route.value = { screen: word || "home", query: fields.join("&"), visit: ++visit };
    return;
  }
  const current = visit + 1;
  await enter(() => gameAt(fragment, history.state?.id), false).catch(error => {
    if (current === visit) route.value = { screen: "home", trouble: messageOf(error) };
  });
}

export function followHistory(screenNames: string[]): Promise<void> {
  screens = screenNames;
  addEventListener("popstate", arrive);
  effect(() => {
    const [game, screen] = [sitting.value, route.value?.screen];
    if (!game || screen !== "play" || addressed !== visit) return;
    readdress(game.view.link ?? "games", { id: game.slot.id });
  });
  return arrive();
}
