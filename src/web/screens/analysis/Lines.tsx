// The engine's best lines for the position on show.

import type { JSX } from "preact";
import { moveName } from "../../board/position";
import type { AnalysisView, Line, Valuation } from "../../engine/analysis";
import { act } from "../../state/analysis";
import {
  type Evaluation,
  isEngineOn,
  isProved,
  isSettled,
  reviewProgress,
  searchDeeper,
  toggleEngine,
} from "../../state/evaluation";
import { Switch } from "../parts";
import { capitalised } from "../words";

/** The board has the values of any further moves. */
const MOST_LINES = 3;

/** A proof is filled in, and an estimate is only outlined, as on the board. */
export const Worth = ({ value }: { value: Valuation }): JSX.Element => (
  <span class={`worth ${value.kind}`} aria-hidden="true">
    {value.label}
  </span>
);

function LineButton({ view, line }: { view: AnalysisView; line: Line }): JSX.Element {
  const [first, ...replies] = line.moves;
  /** A mouse can pick a later move of the line. A finger would do so by accident. */
  function onClick(event: PointerEvent | MouseEvent) {
    const isFine = matchMedia("(pointer: fine)").matches;
    const stop = isFine ? Number((event.target as HTMLElement).dataset.stop ?? 1) : 1;
    void act({ line: { after: view.node, moves: line.moves.slice(0, stop), stop } });
  }
  return (
    <button type="button" title={capitalised(line.words)} onClick={onClick}>
      <Worth value={line.value} />
      <span>
        <b>{moveName(view, first)}</b> {line.words}
      </span>
      <span class="faint">
        {replies.map((cell, index) => (
          <>
            <span data-stop={index + 2}>{moveName(view, cell)}</span>{" "}
          </>
        ))}
      </span>
    </button>
  );
}

function progress(view: AnalysisView, found: Evaluation | undefined): string {
  if (view.players.length > 2) return "It analyses games of two players only";
  if (!isEngineOn.value) return "Off";
  if (view.outcome) return "The game is over";
  if (found && isProved(found)) return "Proved";
  if (reviewProgress.value !== null) return "Waiting for the review";
  const depth = found?.depth ? `Depth ${found.depth}` : "";
  return isSettled(found) ? depth : `${depth || "Thinking"}…`;
}

interface Props {
  view: AnalysisView;
  found: Evaluation | undefined;
}

export function Lines({ view, found }: Props): JSX.Element {
  return (
    <section class="panel best-lines" aria-label="Best lines">
      <header>
        <Switch name="engine" label="Engine" on={isEngineOn.value} set={toggleEngine} />
        <span class="faint">{progress(view, found)}</span>
        {found && isSettled(found) && !isProved(found) && (
          <button type="button" class="link" name="deeper" onClick={() => searchDeeper(view.key)}>
            Search deeper
          </button>
        )}
      </header>
      <ol>
        {found?.lines.slice(0, MOST_LINES).map(line => (
          <li>
            <LineButton view={view} line={line} />
          </li>
        ))}
      </ol>
    </section>
  );
}
