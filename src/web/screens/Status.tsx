// The lines beside the board: what has happened, and the one thing to do next.

import type { JSX } from "preact";
import { type Cell, moveName } from "../board/position";
import { rust } from "../engine/client";
import type { Ladder, View } from "../engine/protocol";
import { analyseGame } from "../state/analysis";
import { act, sitting } from "../state/game";
import { playAgain } from "../state/navigation";
import { allGames } from "../state/storage";
import { sendLink } from "../state/transfer";
import { ChoiceButtons } from "./ChoiceButtons";
import { playSuggested } from "./Games";
import { Icon, useLoaded } from "./parts";
import { cause, headline, isCelebrated, nameOf, openingDetail, owner } from "./words";

/** Another level to try, after a game against one. */
async function suggestion(view: View): Promise<Ladder | undefined> {
  const ai = view.players.find(player => player.ai)?.ai;
  if (!view.outcome || !ai || view.players.length > 2 || owner(view) === null) return undefined;
  const ladders = await rust.call("ladders", { kept: await allGames() });
  return ladders.find(
    ({ rules, step, next }) => rules === view.rules && step !== "stay" && next.label !== ai,
  );
}

/** Takes the game in play to the analysis board. */
export function analyse(startsReview: boolean): void {
  const { slot, view } = sitting.value ?? {};
  if (slot && view) analyseGame(slot.id, view.link, startsReview);
}

function lastMove(view: View): string {
  const piece = view.moves > 0 && view.pieces.at(-1);
  if (!piece || view.lastPlayer === null) return "";
  return `${nameOf(view, view.lastPlayer)} played ${moveName(view, piece.cell)}.`;
}

function detail(view: View): string | null {
  if (view.job?.isHint) return "Looking for a good move…";
  const crosses = view.canMove && view.forbidden.length > 0;
  const legend = crosses ? "A red cross is forbidden. Choose one to see why." : null;
  return view.refusal ?? view.hint?.reason ?? cause(view) ?? openingDetail(view) ?? legend;
}

export function Status({ view, aim }: { view: View; aim: Cell | null }): JSX.Element {
  const { outcome, job, isDueToSend } = view;
  const ladder = useLoaded(() => suggestion(view), [view]);
  const isThinking = job !== null && !job.isHint;
  // Other details may be long, and then take the heading's place.
  const isBrief = detail(view) !== null && detail(view) === openingDetail(view);
  return (
    <section class={outcome ? "status over" : isBrief ? "status brief" : "status"}>
      <div role="status">
        <span class="unseen">{lastMove(view)} </span>
        <h2 class={isThinking ? "thinking" : isCelebrated(view) ? "win" : ""}>
          {isThinking ? `${nameOf(view, view.actor)} is thinking` : headline(view)}
        </h2>
        <p class={view.refusal ? "refusal" : "faint"}>{detail(view)}</p>
      </div>
      <div class="next">
        <ChoiceButtons view={view} />
        {aim && (
          <button type="button" class="primary" name="confirm" onClick={() => act({ play: aim })}>
            Play {moveName(view, aim)}
          </button>
        )}
        {isDueToSend && (
          <button type="button" class="primary" name="send" onClick={() => sendLink(view)}>
            <Icon name="share" /> Send the link
          </button>
        )}
        {outcome && (
          <button
            type="button"
            class={isDueToSend ? "" : "primary"}
            name="rematch"
            onClick={() => playAgain(view)}
          >
            Play again
          </button>
        )}
        {outcome && view.moves > 0 && (
          <button type="button" name="review" onClick={() => analyse(true)}>
            Review
          </button>
        )}
        {outcome && ladder && (
          <button type="button" name="suggested" onClick={() => playSuggested(ladder, false)}>
            Try {ladder.next.label.toLowerCase()}
          </button>
        )}
      </div>
    </section>
  );
}
