// Practice: the puzzles that are due, those from the player's own games, and the built-in sets.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../board/position";
import type { Catalogue } from "../engine/protocol";
import type { Listed, Listing } from "../engine/puzzles";
import { go } from "../state/navigation";
import { isIn, listPuzzles, unsearchedGames } from "../state/practice";
import { readSetting, writeSetting } from "../state/storage";
import { Bar, StorageWarning, useLoaded } from "./parts";
import { counted } from "./words";

/** The setting that holds the last choice of game, level and theme. */
const CHOICE = "puzzleSet";

type Choice = Record<"game" | "level" | "theme", string>;

const queryOf = (choice: Choice): string =>
  `${new URLSearchParams(Object.entries(choice).filter(([, value]) => value))}`;

function Solved({ puzzles }: { puzzles: Listed[] }): JSX.Element {
  const count = (wanted: Listed["status"]) =>
    puzzles.filter(({ status }) => status === wanted).length;
  const [solved, again] = [count("solved"), count("due")];
  return (
    <p class="solved faint">
      <progress value={solved} max={puzzles.length} aria-label="Solved" />
      {solved} of {puzzles.length} solved{again > 0 && `, ${again} to try again`}
    </p>
  );
}

const Start = ({
  query,
  name,
  children,
}: {
  query: string;
  name: string;
  children: string;
}): JSX.Element => (
  <button type="button" class="primary" name={name} onClick={() => go(`puzzle&${query}`)}>
    {children}
  </button>
);

function Mistakes({ mine, unsearched }: { mine: Listed[]; unsearched: number }): JSX.Element {
  return (
    <section class="card mistakes">
      <h2>From your games</h2>
      <p class="faint">
        {unsearched > 0
          ? `${counted(unsearched, "game")} still to search for wins that you missed, and losses that you could have avoided.`
          : "A win that you miss, or a loss that you could have avoided, becomes a puzzle here."}
      </p>
      {mine.length > 0 && <Solved puzzles={mine} />}
      {mine.length + unsearched > 0 && (
        <Start name="mine" query="set=mine">
          Retry my mistakes
        </Start>
      )}
    </section>
  );
}

function BuiltIn(props: {
  catalogue: Catalogue;
  listing: Listing;
  last: Partial<Choice>;
}): JSX.Element {
  const { puzzles, themes } = props.listing;
  const games = props.catalogue.presets.filter(({ name }) =>
    puzzles.some(({ game }) => game === name),
  );
  const members = (choice: Choice) => puzzles.filter(isIn(queryOf(choice)));
  const [wanted, setWanted] = useState<Choice>({ game: "", level: "", theme: "", ...props.last });
  // What another game does not have gives way, the theme first.
  const game = (games.find(({ name }) => name === wanted.game) ?? games[0])?.name ?? "";
  const plain = { game, level: "", theme: "" };
  const choice =
    [
      { ...wanted, game },
      { ...plain, level: wanted.level },
    ].find(it => members(it).length) ?? plain;

  const select = (key: keyof Choice, label: string, options: [value: string, text: string][]) => (
    <label>
      {label}
      <select
        name={key}
        value={choice[key]}
        onChange={({ currentTarget }) => {
          const chosen = { ...choice, [key]: currentTarget.value };
          setWanted(chosen);
          void writeSetting(CHOICE, chosen);
        }}
      >
        {options
          .filter(([value]) => key === "game" || members({ ...choice, [key]: value }).length)
          .map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
      </select>
    </label>
  );
  const levels = range(1, 5).map((level): [string, string] => [`${level}`, `Level ${level}`]);
  return (
    <section class="card built-in">
      <h2>Puzzles</h2>
      <div class="filters">
        {select(
          "game",
          "Game",
          games.map(({ name, sample }) => [name, sample.title]),
        )}
        {select("level", "Level", [["", "Easiest first"], ...levels])}
        {select("theme", "Theme", [
          ["", "Any"],
          ...themes.map(({ name, title }): [string, string] => [name, title]),
        ])}
      </div>
      <Solved puzzles={members(choice)} />
      <Start name="start" query={queryOf(choice)}>
        Start
      </Start>
    </section>
  );
}

export function Practice({ catalogue }: { catalogue: Catalogue }): JSX.Element {
  const loaded = useLoaded(
    () => Promise.all([listPuzzles(), unsearchedGames(), readSetting(CHOICE)]),
    [],
  );
  const [listing, unsearched = [], last] = loaded ?? [];
  const due = listing?.puzzles.filter(isIn("set=due")) ?? [];
  return (
    <main class={listing ? "practice" : "practice loading"}>
      <Bar title="Practice" />
      <StorageWarning />
      {listing && (
        <div class="columns">
          {due.length > 0 && (
            <section class="card due">
              <h2>{counted(due.length, "puzzle")} to try again</h2>
              <Start name="due" query="set=due">
                Try again
              </Start>
            </section>
          )}
          <Mistakes
            mine={listing.puzzles.filter(isIn("set=mine"))}
            unsearched={unsearched.length}
          />
          <BuiltIn catalogue={catalogue} listing={listing} last={{ ...(last as object) }} />
        </div>
      )}
    </main>
  );
}
