// The first screen. One tap on a game starts it, against whoever was last chosen.

import type { JSX } from "preact";
import { Thumbnail } from "../board/Thumbnail";
import { rust } from "../engine/client";
import type { Catalogue, Opponent, Summary } from "../engine/protocol";
import { type Choices, choices, choose, presetLink } from "../state/choices";
import { startGame } from "../state/navigation";
import { allGames } from "../state/storage";
import { ClockSelect } from "./Clock";
import { GameButton, Icon, StorageWarning, Switch, Title, useLoaded } from "./parts";

const AGAINST: [Choices["against"], string][] = [
  ["computer", "Computer"],
  ["person", "Two players"],
  ["link", "By link"],
];

function Level({ opponents }: { opponents: Opponent[] }): JSX.Element {
  const { opponent, first } = choices.value;
  const index = Math.max(
    0,
    opponents.findIndex(({ kind }) => kind === opponent),
  );
  const { label, about = "" } = opponents[index] ?? {};
  return (
    <div class="level">
      <p>
        <b>{label}</b> <span class="faint">{about}</span>
      </p>
      <input
        type="range"
        aria-label="Level"
        aria-valuetext={`${label}: ${about}`}
        min={0}
        max={opponents.length - 1}
        value={index}
        style={{ "--filled": index / (opponents.length - 1) }}
        onInput={event => choose({ opponent: opponents[event.currentTarget.valueAsNumber]?.kind })}
      />
      <select
        aria-label="Who starts"
        value={first}
        onChange={event => choose({ first: event.currentTarget.value as Choices["first"] })}
      >
        <option value="alternate">Alternate starts</option>
        <option value="X">I go first</option>
        <option value="O">I go second</option>
      </select>
    </div>
  );
}

function Names(): JSX.Element {
  const { against, names } = choices.value;
  const labels =
    against === "link" ? ["Your name", "Friend's name"] : ["First player", "Second player"];
  return (
    <div class="names">
      {labels.map((label, seat) => (
        <input
          aria-label={label}
          placeholder={label}
          maxLength={30}
          value={names[seat]}
          onInput={event =>
            choose({ names: names.with(seat, event.currentTarget.value) as Choices["names"] })
          }
        />
      ))}
      <p class="faint">
        {against === "link" ? "Send a link after each move." : "Take turns on this device."} Names
        are optional.
      </p>
    </div>
  );
}

function Club({ clocks }: Pick<Catalogue, "clocks">): JSX.Element {
  const { clock = "", openingRule } = choices.value;
  return (
    <section class="card club" aria-label="Club play">
      <ClockSelect clocks={clocks} value={clock} set={clock => choose({ clock })} />
      <Switch
        name="swap2"
        label="Swap2 in gomoku and renju"
        on={!!openingRule}
        set={on => choose({ openingRule: on ? "swap2" : "" })}
      />
    </section>
  );
}

/** What a tap on this game would add to it, so that a remembered clock is no surprise. */
function clubNote({ takesOpeningRule }: Summary): string {
  const { clock, openingRule } = choices.value;
  return [takesOpeningRule && openingRule && "Swap2", clock].filter(Boolean).join(" · ");
}

async function latestUnfinished() {
  const kept = (await allGames()).slice(0, 10);
  const games = await rust.call("summaries", { kept });
  const index = games.findIndex(game => game && !game.outcome);
  const [found, game] = [kept[index], games[index]];
  return found && game ? { kept: found, game } : null;
}

export function Home({
  catalogue,
  trouble,
}: {
  catalogue: Catalogue;
  trouble?: string;
}): JSX.Element {
  const { against } = choices.value;
  const unfinished = useLoaded(latestUnfinished, []);
  return (
    // It waits for the game to continue, which would otherwise push the rest from under a finger.
    <main class={unfinished === undefined ? "home loading" : "home"}>
      <header class="bar">
        <div>
          <Title>Noughts</Title>
        </div>
        <a class="pill" href="#games">
          <Icon name="games" /> My games
        </a>
      </header>
      {trouble && (
        <p class="warning" role="alert">
          <b>That link cannot be opened.</b> {trouble} Your games are as they were.
        </p>
      )}
      <StorageWarning />
      {unfinished && (
        <div class="card continue">
          <GameButton
            {...unfinished}
          >{`Continue ${unfinished.game.title.toLowerCase()}`}</GameButton>
          <Icon name="forward" />
        </div>
      )}
      <section class="card opponent" aria-label="Opponent">
        <fieldset class="segments" aria-label="Play against">
          {AGAINST.map(([value, label]) => (
            <label>
              <input
                type="radio"
                name="against"
                value={value}
                checked={against === value}
                onChange={() => choose({ against: value })}
              />
              {label}
            </label>
          ))}
        </fieldset>
        {against === "computer" ? <Level opponents={catalogue.opponents} /> : <Names />}
      </section>
      <nav class="presets" aria-label="Start a game">
        {catalogue.presets.map(({ name, about, sample }) => (
          <button
            type="button"
            class="card"
            name={name}
            onClick={() => startGame(presetLink(name, sample.takesOpeningRule))}
          >
            <Thumbnail position={sample} />
            <b>{sample.title}</b>
            <span class="faint">{clubNote(sample) || about}</span>
          </button>
        ))}
        <a class="card" href="#custom">
          <span class="thumbnail">
            <Icon name="custom" />
          </span>
          <b>Custom</b>
          <span class="faint">Your own rules</span>
        </a>
      </nav>
      <Club clocks={catalogue.clocks} />
      <nav class="study" aria-label="Get better">
        <a class="card" href="#practice">
          <Icon name="hint" /> Practice
        </a>
        <a class="card" href="#open">
          <Icon name="analyse" /> Analysis board
        </a>
      </nav>
      <footer class="faint">Noughts {catalogue.version}. Your games stay on this device.</footer>
    </main>
  );
}
