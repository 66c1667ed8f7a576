// The list of kept analyses.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Thumbnail } from "../../board/Thumbnail";
import { type AnalysisRecord, ask } from "../../engine/analysis";
import { rust } from "../../engine/client";
import type { Kept, Summary } from "../../engine/protocol";
import { removeAnalysis } from "../../state/analysis";
import { go } from "../../state/navigation";
import { notify } from "../../state/notices";
import { analyses } from "../../state/storage";
import { IconButton, useLoaded } from "../parts";
import { counted, dayOf, lineUp } from "../words";

const PAGE = 6;

interface RowProps {
  kept: Kept<AnalysisRecord>;
  game: Summary | null | undefined;
  reload(): void;
}

function Row({ kept, game, reload }: RowProps): JSX.Element {
  async function remove() {
    const restore = await removeAnalysis(kept);
    reload();
    notify({
      text: "Analysis deleted.",
      button: { label: "Undo", run: () => restore().then(reload) },
    });
  }
  const facts = game && [
    lineUp(game),
    counted(game.moves, "move"),
    kept.record.tree && "variations from a file",
    kept.record.review && "reviewed",
  ];
  return (
    <li class={game ? "card" : "card faint"}>
      {game ? (
        <button
          type="button"
          class="game"
          onClick={() => go(`analysis&id=${encodeURIComponent(kept.id)}`)}
        >
          <Thumbnail position={game} />
          <span>
            <b>{`${game.title}, ${dayOf(kept.updated)}`}</b>
            <span>{facts?.filter(Boolean).join(" · ")}</span>
          </span>
        </button>
      ) : (
        "This release cannot open this analysis, and leaves it as it is."
      )}
      <IconButton icon="remove" label="Delete this analysis" onClick={remove} />
    </li>
  );
}

/** `changes` goes up when the caller has added some. */
export function KeptAnalyses({ changes }: { changes: number }): JSX.Element | null {
  const [shown, setShown] = useState(PAGE);
  const [removals, setRemovals] = useState(0);
  const loaded = useLoaded(async () => {
    const kept = await analyses.all();
    return { kept, games: await ask(rust, "summaries", { kept: kept.slice(0, shown) }) };
  }, [shown, changes, removals]);
  if (!loaded?.kept.length) return null;
  const { kept, games } = loaded;
  const reload = () => setRemovals(count => count + 1);
  return (
    <>
      <h2>Analyses ({kept.length})</h2>
      <ol class="columns analyses">
        {kept.slice(0, games.length).map((row, index) => (
          <Row key={row.id} kept={row} game={games[index]} reload={reload} />
        ))}
      </ol>
      {kept.length > shown && (
        <button type="button" onClick={() => setShown(shown * 4)}>
          Show more analyses
        </button>
      )}
    </>
  );
}
