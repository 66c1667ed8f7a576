// What the player last chose on the two screens that start a game, and the links that say so.

import { signal } from "@preact/signals";
import type { RuleFields } from "../engine/protocol";
import { readSetting, writeSetting } from "./storage";

export interface Seat {
  symbol: string;
  name: string;
  /** `human`, or an opponent's kind. */
  kind: string;
}

/** Each is as its flag takes it, or empty for none. */
export interface ClubChoices {
  clock?: string;
  openingRule?: string;
}

export interface CustomGame extends ClubChoices {
  rules: RuleFields;
  seats: Seat[];
  /** A place in `seats`, or `alternate`. */
  first: string;
  /** `expert`'s time for a move. */
  think: string;
  byLink: boolean;
}

/** It is stored, so a later release may add a field but not change one. */
export interface Choices extends ClubChoices {
  version: 1;
  against: "computer" | "person" | "link";
  opponent: string;
  first: "X" | "O" | "alternate";
  names: [string, string];
  custom: CustomGame;
}

export const choices = signal<Choices>({
  version: 1,
  against: "computer",
  opponent: "2",
  first: "alternate",
  names: ["", ""],
  custom: {
    rules: { board: "6x6", win: 4, exact: false, gravity: false, renju: false },
    seats: [
      { symbol: "X", name: "", kind: "human" },
      { symbol: "O", name: "", kind: "2" },
    ],
    first: "0",
    think: "1s",
    byLink: false,
  },
});

export async function loadChoices(): Promise<void> {
  const stored = (await readSetting("choices")) as Partial<Choices> | undefined;
  if (stored?.version === 1) choices.value = { ...choices.value, ...stored };
}

export function choose(change: Partial<Choices>): void {
  choices.value = { ...choices.value, ...change };
  void writeSetting("choices", choices.value);
}

type Field = [key: string, value: string | number | boolean];

/** A field that is `false` is left out. */
const linkOf = (fields: Field[]): string =>
  `${new URLSearchParams(fields.filter(([, value]) => value !== false).map(field => field.map(String)))}`;

export const rulesLink = (rules: RuleFields): string => linkOf(Object.entries(rules));

const seatFields = (seats: Seat[]): Field[] =>
  seats.flatMap(({ symbol, name, kind }): Field[] => [
    ["player", `${symbol.trim()}=${kind}`],
    ["name", kind === "human" && name.trim() !== "" && `${symbol.trim()}=${name}`],
  ]);

/** The opening rule is left out of a game that does not take one. */
const clubFields = (chosen: ClubChoices, takesOpeningRule: boolean): Field[] => [
  // A link's clock cannot hold a space, which would be written as a plus.
  ["clock", chosen.clock?.replace(/\s/g, "") || false],
  ["opening-rule", (takesOpeningRule && chosen.openingRule) || false],
];

export function presetLink(preset: string, takesOpeningRule: boolean): string {
  const { against, opponent, first, names } = choices.value;
  const isComputer = against === "computer";
  const seats = [
    { symbol: "X", name: isComputer ? "" : names[0], kind: "human" },
    { symbol: "O", name: names[1], kind: isComputer ? opponent : "human" },
  ];
  const starts = isComputer ? first : "alternate";
  return linkOf([
    ["game", preset],
    ...seatFields(seats),
    ["first", starts],
    ["friend", against === "link"],
    ...clubFields(choices.value, takesOpeningRule),
  ]);
}

export function customLink(custom: CustomGame, takesOpeningRule: boolean): string {
  const { rules, seats, first, think, byLink, clock } = custom;
  return linkOf([
    ...Object.entries(rules),
    ...seatFields(seats),
    ["first", seats[Number(first)]?.symbol.trim() ?? "alternate"],
    ...clubFields(custom, takesOpeningRule),
    ["think", !clock && seats.some(({ kind }) => kind === "expert") && think],
    ["friend", byLink && seats.filter(({ kind }) => kind === "human").length > 1],
  ]);
}
