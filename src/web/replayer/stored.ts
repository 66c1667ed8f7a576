// Reads a game that the Rust side has stored in the page as a `<template>`.

import { type Cell, type Layout, type Look, type Piece, range } from "../board/position";

/** A cell that was forbidden after so many moves. */
export interface Forbidden {
  cell: Cell;
  after: number;
  reason: string;
}

export interface StoredGame extends Layout {
  id: string;
  title: string;
  names: string[];
  setup: Piece[];
  moves: Cell[];
  /** How many of the first moves are a given opening. */
  given: number;
  winningLine: Cell[];
  forbidden: Forbidden[];
  /** Who makes a move, counted from 1. */
  mover(number: number): number;
  result(): Node;
  notes(number: number): Node[];
  fault(number: number): { mark?: string; better?: string };
}

export function find<T extends HTMLElement>(root: ParentNode, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Reads a list of numbers in groups of `size`. */
function groups(text: string | undefined, size: number): number[][] {
  const numbers = text?.split(" ").map(Number) ?? [];
  return range(1, numbers.length / size).map(n => numbers.slice((n - 1) * size, n * size));
}

export const cells = (text?: string): Cell[] =>
  groups(text, 2).map(([row = 0, col = 0]) => [row, col]);

const tagged = (text?: string): [Cell, number][] =>
  groups(text, 3).map(([row = 0, col = 0, tag = 0]) => [[row, col], tag]);

export const forbiddenCells = (text?: string): Forbidden[] =>
  (text?.split(";") ?? []).map(entry => {
    const [row, col, after, ...words] = entry.split(" ");
    return { cell: [Number(row), Number(col)], after: Number(after), reason: words.join(" ") };
  });

export function storedGame(id: string): StoredGame {
  const { dataset, content } = find<HTMLTemplateElement>(document, `#game-${id}`);
  const notes = new Map<number, HTMLElement[]>();
  for (const note of content.querySelectorAll<HTMLElement>("[data-note]")) {
    const number = Number(note.dataset.note);
    notes.set(number, [...(notes.get(number) ?? []), note]);
  }
  const players = [...content.querySelectorAll<HTMLElement>("[data-symbol]")];
  return {
    id,
    title: dataset.title ?? "",
    look: dataset.look as Look,
    notation: (dataset.notation ?? "row-column") as Layout["notation"],
    size: cells(dataset.sides)[0] ?? null,
    players: players.map(({ dataset }, colour) => ({ symbol: dataset.symbol ?? "", colour })),
    names: players.map(player => player.textContent),
    setup: tagged(dataset.setup).map(([cell, player]) => ({ cell, player })),
    moves: cells(dataset.moves),
    given: Number(dataset.given ?? 0),
    winningLine: cells(dataset.won),
    forbidden: forbiddenCells(dataset.forbidden),
    mover: number => (Number(dataset.first) + number - 1) % players.length,
    result: () => find(content, "output").cloneNode(true),
    notes: number => (notes.get(number) ?? []).map(note => note.cloneNode(true)),
    fault: number => notes.get(number)?.find(note => note.dataset.mark)?.dataset ?? {},
  };
}
