// What the screens call players and results.

import { sideName } from "../board/position";
import type { Summary } from "../engine/protocol";

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The one person who plays on this device, if there is only one. */
export function owner({ players, here }: Summary): number | null {
  const humans = [...players.keys()].filter(player => players[player]?.ai === null);
  return here ?? (humans.length === 1 ? (humans[0] ?? null) : null);
}

const isYou = (game: Summary, player: number): boolean =>
  player === owner(game) && !game.players[player]?.name;

export function nameOf(game: Summary, player: number): string {
  if (isYou(game, player)) return "You";
  const { name, ai, symbol } = game.players[player] ?? {};
  const side = sideName(game, player);
  const hasTwin = game.players.filter(other => other.ai === ai).length > 1;
  if (name || (ai && !hasTwin)) return name || `${ai}`;
  if (ai) return `${ai} (${side})`;
  return side === symbol ? `Player ${side}` : capitalised(side);
}

/** `Mia wins`, or `You win`. */
const does = (game: Summary, player: number, verb: string): string =>
  `${nameOf(game, player)} ${verb}${isYou(game, player) ? "" : "s"}`;

/** Whose turn it is, or how the game ended. */
export function headline(game: Summary): string {
  const { outcome, toMove } = game;
  if (!outcome) {
    if (game.here !== null && game.here !== toMove) return `Over to ${nameOf(game, toMove)}`;
    return isYou(game, toMove) ? "Your turn" : `${nameOf(game, toMove)} to move`;
  }
  const { winner, resigned } = outcome;
  if (winner !== null) return does(game, winner, "win");
  return resigned === null ? "A draw" : "Nobody wins";
}

export function resignation(game: Summary): string | null {
  const resigned = game.outcome?.resigned ?? null;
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
