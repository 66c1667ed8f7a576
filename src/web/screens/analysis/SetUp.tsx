// Sets up a position by hand. The address follows it, so a reload loses nothing.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "../../board/Board";
import { Chip } from "../../board/Piece";
import { type Cell, sideName } from "../../board/position";
import { ask, type SetUpChange, type SetUp as SetUpView } from "../../engine/analysis";
import { rust } from "../../engine/client";
import { go, readdress, route } from "../../state/navigation";
import { messageOf } from "../../state/notices";
import { Bar, Icon } from "../parts";
import { capitalised } from "../words";

export function SetUp({ query }: { query: string }): JSX.Element {
  const [view, setView] = useState<SetUpView>();
  const [refusal, setRefusal] = useState<string>();
  /** Whose pieces a tap puts down, or null to erase. */
  const [tool, setTool] = useState<number | null>(0);
  const [aim, setAim] = useState<Cell | null>(null);
  /** Each change waits for the one before, so that no quick tap is lost. */
  const latest = useRef<Promise<SetUpView | undefined>>(Promise.resolve(undefined));

  function change(change?: SetUpChange) {
    const visit = route.value?.visit;
    setAim(null);
    latest.current = latest.current.then(async before => {
      try {
        const position = before?.position ?? (await rust.call("start", { link: query, seed: 0 }));
        const after = await ask(rust, "setUp", { position, change });
        if (!after.link) throw new Error("There is no room for more pieces.");
        if (visit === route.value?.visit) readdress(`setup&${after.link}`);
        setView(after);
        setRefusal(undefined);
        return after;
      } catch (error) {
        setRefusal(messageOf(error));
        return before;
      }
    });
  }
  useEffect(change, []);

  const { summary, landings = [] } = view ?? {};
  const put = (cell: Cell) => change(tool === null ? { erase: cell } : { place: [cell, tool] });
  const anyCell = tool === null || summary?.look !== "discs";
  const play = { player: tool ?? 0, landings, aim, anyCell, onAim: setAim, onPlay: put };
  const hint = summary?.outcome
    ? "This game is already over."
    : "Choose a cell to put a piece there, and again to take it off.";
  return (
    <main class="analysis set-up">
      <Bar title="Set up" note={summary?.rules} back={{ label: "Back", run: () => go("open") }} />
      <div class="stage">
        {summary && <Board position={{ ...summary, forbidden: [] }} play={play} />}
      </div>
      <section class="panel" aria-label="Tools">
        <p role="status" class={refusal ? "refusal" : "faint"}>
          {refusal ?? (aim ? "Tap the same cell again to confirm." : hint)}
        </p>
        {summary && (
          <>
            <div class="choices">
              {summary.players.map((_, player) => (
                <button
                  type="button"
                  name={`piece-${player}`}
                  aria-pressed={tool === player}
                  onClick={() => setTool(player)}
                >
                  <Chip layout={summary} player={player} />
                </button>
              ))}
              <button
                type="button"
                name="erase"
                aria-pressed={tool === null}
                onClick={() => setTool(null)}
              >
                Erase
              </button>
              <button type="button" name="clear" onClick={() => change("clear")}>
                <Icon name="remove" /> Clear
              </button>
            </div>
            <div class="choices">
              <select
                aria-label="Who moves next"
                value={summary.toMove}
                onChange={event => change({ mover: Number(event.currentTarget.value) })}
              >
                {summary.players.map((_, player) => (
                  <option value={player}>{capitalised(sideName(summary, player))} to move</option>
                ))}
              </select>
              <button
                type="button"
                class="primary"
                name="analyse"
                onClick={() => latest.current.then(last => go(`analysis&${last?.link}`))}
              >
                Analyse
              </button>
            </div>
          </>
        )}
      </section>
    </main>
  );
}
