// What the screens call players and results.

import { sideName } from "../board/position";
import type { Summary } from "../engine/protocol";

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The one person who plays on this device, if there is only one. */
export function owner({ players, here }: Summary): number | null {
  const humans = [...players.keys()].filter(player => players[player]?.ai === null);
  return here ?? (humans.length === 1 ? (humans[0] ?? null) : null);
}

const isYou = (game: Summary, player: number): boolean =>
  player === owner(game) && !game.players[player]?.name;

export function nameOf(game: Summary, player: number): string {
  if (isYou(game, player)) return "You";
  const { name, ai, symbol, seat = 0 } = game.players[player] ?? {};
  const side = sideName(game, player);
  const hasTwin = game.players.filter(other => other.ai === ai).length > 1;
  if (name || (ai && !hasTwin)) return name || `${ai}`;
  // Under an opening rule a colour can change hands, so it is no name for a person.
  if (game.opening) return ai ? `${ai} (${seat + 1})` : `Player ${seat + 1}`;
  if (ai) return `${ai} (${side})`;
  return side === symbol ? `Player ${side}` : capitalised(side);
}

/** `Mia wins`, or `You win`. */
const does = (game: Summary, player: number, verb: string): string =>
  `${nameOf(game, player)} ${verb}${isYou(game, player) ? "" : "s"}`;

/** Whose turn it is, or how the game ended. */
export function headline(game: Summary): string {
  const { outcome, actor } = game;
  if (!outcome) {
    const [name, task] = [nameOf(game, actor), openingTask(game)];
    if (game.here !== null && game.here !== actor) return `Over to ${name}`;
    if (isYou(game, actor)) return capitalised(task ?? "your turn");
    return task ? `${name}: ${task}` : `${name} to move`;
  }
  const { winner, resigned, timedOut } = outcome;
  if (winner !== null) return does(game, winner, "win");
  return (resigned ?? timedOut) === null ? "A draw" : "Nobody wins";
}

/** Whether the opening rule has yet to settle who has which colour. */
export const isInOpening = (game: Summary): boolean => openingTask(game) !== null;

function openingTask({ opening }: Summary): string | null {
  if (opening?.choices.length) return "choose a colour";
  if (!opening?.stones) return null;
  return opening.stones > 1 ? `place ${opening.stones} stones` : "place the last stone";
}

/** What the opening rule has just settled, or else what comes of this turn. */
export function openingDetail(game: Summary): string | null {
  if (!game.opening || game.outcome) return null;
  const { stones, choices, chosen } = game.opening;
  const other = (player: number) => 1 - player;
  if (stones > 0) {
    const colours = Array.from({ length: stones }, (_, n) => sideName(game, (game.toMove + n) % 2));
    const chooser = does(game, other(game.actor), "choose").replace(/^You /, "you ");
    return `${capitalised(colours.join(", "))}. Then ${chooser} a colour.`;
  }
  if (choices.length > 0) {
    const added = chosen ? `${nameOf(game, chosen.player)} added two stones. ` : "";
    return `${added}${capitalised(sideName(game, game.toMove))} moves next.`;
  }
  if (!chosen) return null;
  const [chooser, opponent] = [chosen.player, other(chosen.player)];
  const took = `${nameOf(game, chooser)} took ${sideName(game, chooser)}.`;
  return `${took} ${does(game, opponent, "play")} ${sideName(game, opponent)}.`;
}

/** Why the game ended, if the board does not show it. */
export function cause(game: Summary): string | null {
  const { resigned = null, timedOut = null } = game.outcome ?? {};
  if (timedOut !== null) return `${nameOf(game, timedOut)} ran out of time.`;
  return resigned === null ? null : `${nameOf(game, resigned)} resigned.`;
}

export const lineUp = (game: Summary): string =>
  game.players.map((_, player) => nameOf(game, player)).join(" v ");

/** Whether a person who plays on this device has won. */
export function isCelebrated({ outcome, players, here }: Summary): boolean {
  const winner = outcome?.winner ?? null;
  return winner !== null && players[winner]?.ai === null && (here ?? winner) === winner;
}

/** `1 game`, or `2 games`. */
export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

export const dayOf = (time: number): string =>
  new Date(time).toLocaleDateString([], { day: "numeric", month: "short" });
