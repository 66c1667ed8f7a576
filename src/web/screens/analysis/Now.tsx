// The line under the board: who is ahead, the last move, whose turn it is, and the way back.

import type { JSX } from "preact";
import { Chip } from "../../board/Piece";
import { type Cell, moveName, sideName } from "../../board/position";
import type { Valuation } from "../../engine/analysis";
import { act, type OpenAnalysis } from "../../state/analysis";
import { capitalised, cause, headline } from "../words";
import { Mark, reviewedAt } from "./Review";

/** The first player's expected score in percent, and whether it is proved. */
function balance(open: OpenAnalysis, value?: Valuation): [number, boolean] | null {
  const { outcome, toMove, players } = open.view;
  if (players.length > 2) return null;
  if (outcome) return [outcome.winner === null ? 50 : 100 - 100 * outcome.winner, true];
  const reviewed = reviewedAt(open)?.value;
  const prefersReview =
    !value || (value.kind === "estimate" && reviewed && reviewed.kind !== "estimate");
  const [known, player] = prefersReview ? [reviewed, 1 - toMove] : [value, toMove];
  if (!known) return null;
  return [player === 0 ? known.score : 100 - known.score, known.kind !== "estimate"];
}

function state({ view, game }: OpenAnalysis): string {
  if (view.isGameEnd && game.outcome) return cause(game) ?? headline(game);
  const side = (player: number) => capitalised(sideName(view, player));
  if (!view.outcome) return `${side(view.toMove)} to move`;
  return view.outcome.winner === null ? "A draw" : `${side(view.outcome.winner)} wins`;
}

interface Props {
  open: OpenAnalysis;
  /** The value of the best move. */
  value: Valuation | undefined;
  aim: Cell | null;
}

export function Now({ open, value, aim }: Props): JSX.Element {
  const { view, game } = open;
  const { wayBack } = view;
  const last = view.moves > 0 ? view.pieces.at(-1) : undefined;
  const [score, isProved] = balance(open, value) ?? [];
  const [first, second] = view.players.map(({ colour }) => `p${colour}`);
  return (
    <div class="now">
      {/* The lines and the review say the same in words. */}
      <div
        class={`balance ${view.look} ${score === undefined ? "unknown" : isProved ? "" : "estimated"}`}
        aria-hidden="true"
        style={{ visibility: view.players.length > 2 ? "hidden" : undefined }}
      >
        <i class={first} style={{ flexGrow: score ?? 50 }} />
        <i class={second} style={{ flexGrow: 100 - (score ?? 50) }} />
      </div>
      <div role="status">
        <p>
          {last ? (
            <b>
              {view.moves}. <Chip layout={view} player={last.player} /> {moveName(view, last.cell)}
              <Mark mark={reviewedAt(open)?.mistake?.mark} />
            </b>
          ) : (
            <b>The start</b>
          )}{" "}
          {view.outcome ? "" : view.does}
        </p>
        <p class={view.refusal ? "refusal" : "faint"}>{view.refusal ?? state(open)}</p>
      </div>
      {aim ? (
        <button type="button" class="primary" name="confirm" onClick={() => act({ play: aim })}>
          Play {moveName(view, aim)}
        </button>
      ) : (
        wayBack !== null && (
          <button type="button" name="game" onClick={() => act({ go: wayBack })}>
            {game.moves > 0 ? "Back to the game" : "To the main line"}
          </button>
        )
      )}
    </div>
  );
}
