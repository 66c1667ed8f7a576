// My games: the results by level, every kept game, and the ways in and out.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { rust } from "../engine/client";
import type { Kept, Ladder, Summary } from "../engine/protocol";
import { analyseGame } from "../state/analysis";
import { choose } from "../state/choices";
import { startGame } from "../state/navigation";
import { notify, report } from "../state/notices";
import { allGames, games } from "../state/storage";
import { downloadGame, exportGames, openFile, openText } from "../state/transfer";
import { KeptAnalyses } from "./analysis/Kept";
import { Bar, GameButton, Icon, IconButton, StorageWarning, useLoaded } from "./parts";
import { dayOf } from "./words";

const PAGE = 30;

const ADVICE: Record<Ladder["step"], string> = {
  up: "You are ready for a harder one.",
  stay: "Stay with this level for now.",
  down: "An easier one may be more fun.",
};

export function playSuggested({ next, link }: Ladder, isNewEntry: boolean): void {
  choose({ opponent: next.kind });
  void startGame(link, isNewEntry);
}

function Results({ ladder }: { ladder: Ladder }): JSX.Element {
  return (
    <section class="card ladder">
      <table>
        <thead>
          <tr>
            <th colSpan={2}>{ladder.title}</th>
            <th>Won</th>
            <th>Drawn</th>
            <th>Lost</th>
          </tr>
        </thead>
        <tbody>
          {ladder.results.map(({ opponent, won, drawn, lost }) => (
            <tr>
              <th scope="row">{opponent.label}</th>
              <td class="shares">
                <span>
                  {[won, drawn, lost].map(games => (
                    <i style={{ flex: games }} />
                  ))}
                </span>
              </td>
              <td>{won}</td>
              <td>{drawn}</td>
              <td>{lost}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <footer>
        <p class="faint">{ADVICE[ladder.step]}</p>
        <button type="button" class="primary" onClick={() => playSuggested(ladder, true)}>
          Play {ladder.next.label.toLowerCase()}
        </button>
      </footer>
    </section>
  );
}

function Row({ kept, game, reload }: { kept: Kept; game?: Summary | null; reload(): void }) {
  async function remove() {
    await games.remove(kept.id);
    reload();
    const run = () => games.put([kept]).then(reload);
    notify({ text: "Game deleted.", button: { label: "Undo", run } });
  }
  if (!game) {
    return (
      <li class="card faint">
        This release cannot open this game, and leaves it as it is.
        <IconButton icon="remove" label="Delete" onClick={remove} />
      </li>
    );
  }
  return (
    <li class={game.outcome ? "card" : "card unfinished"}>
      <GameButton kept={kept} game={game}>{`${game.title}, ${dayOf(kept.updated)}`}</GameButton>
      <IconButton icon="analyse" label="Analyse" onClick={() => analyseGame(kept.id, null)} />
      <IconButton
        icon="download"
        label="Download"
        onClick={() => downloadGame(game, kept.record).catch(report)}
      />
      <IconButton icon="remove" label="Delete" onClick={remove} />
    </li>
  );
}

function Transfers({ reload }: { reload(): void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div class="transfers">
      <button type="button" onClick={() => picker.current?.click()}>
        <Icon name="open" /> Open a file
      </button>
      <input
        type="file"
        hidden
        ref={picker}
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) openFile(input.files[0]).then(reload, report);
          input.value = "";
        }}
      />
      <button type="button" name="export" onClick={() => exportGames().catch(report)}>
        <Icon name="download" /> Export all
      </button>
      <form
        onSubmit={event => {
          event.preventDefault();
          openText(`${new FormData(event.currentTarget).get("link")}`).catch(report);
        }}
      >
        <input
          name="link"
          aria-label="A game's link or moves"
          placeholder="Paste a link or moves"
          autocomplete="off"
          required
        />
        <button type="submit">Open</button>
      </form>
    </div>
  );
}

async function load(shown: number) {
  const kept = await allGames();
  const games = await rust.call("summaries", { kept: kept.slice(0, shown) });
  return { kept, games, ladders: await rust.call("ladders", { kept }) };
}

export function Games(): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const [changes, setChanges] = useState(0);
  const reload = () => setChanges(count => count + 1);
  const loaded = useLoaded(() => load(shown), [shown, changes]);
  const { kept = [], games = [], ladders = [] } = loaded ?? {};
  return (
    <main class="games">
      <Bar title="My games" />
      <StorageWarning />
      <Transfers reload={reload} />
      {loaded && kept.length === 0 && (
        <p class="empty faint">
          No games yet. Each one that you play is kept here, with your results against each level.
        </p>
      )}
      {ladders.length > 0 && <h2>Against the computer</h2>}
      <div class="columns">
        {ladders.map(ladder => (
          <Results ladder={ladder} />
        ))}
      </div>
      <KeptAnalyses changes={changes} />
      {kept.length > 0 && <h2>All games ({kept.length})</h2>}
      <ol class="columns kept">
        {kept.slice(0, games.length).map((row, index) => (
          <Row key={row.id} kept={row} game={games[index]} reload={reload} />
        ))}
      </ol>
      {kept.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more
        </button>
      )}
    </main>
  );
}
