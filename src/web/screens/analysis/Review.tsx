// The review: its progress, then the verdict, the graph, and why each mistake was one.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Chip } from "../../board/Piece";
import { clamp, moveName } from "../../board/position";
import { ask, type Review } from "../../engine/analysis";
import { rust } from "../../engine/client";
import { act, type OpenAnalysis, playedOut, playOut } from "../../state/analysis";
import { reviewProgress, startReview, stopReview } from "../../state/evaluation";
import { report } from "../../state/notices";
import { isOwn, retryMistakes } from "../../state/practice";
import { counted, nameOf } from "../words";
import { Worth } from "./Lines";

const MARK_WORDS: Record<string, string> = { "?": "slip", "??": "blunder" };

export const Mark = ({ mark }: { mark: string | undefined }): JSX.Element | null =>
  mark ? (
    <span class="sign" role="img" aria-label={MARK_WORDS[mark]} data-mark={mark}>
      {mark}
    </span>
  ) : null;

/** The review of the move that leads to the position on show, if it has one. */
export function reviewedAt({ view, record }: OpenAnalysis): Review["moves"][number] | undefined {
  return record.review?.moves[view.reviewed.indexOf(view.node)];
}

const mistakesIn = ({ moves }: Review): number[] =>
  [...moves.keys()].filter(index => moves[index]?.mistake);

function toMove({ view }: OpenAnalysis, index: number | undefined): void {
  const node = view.reviewed[index ?? -1];
  playedOut.value = null;
  if (node) void act({ go: node });
}

export function toNextMistake(open: OpenAnalysis): void {
  const mistakes = open.record.review ? mistakesIn(open.record.review) : [];
  toMove(open, mistakes.find(index => index >= open.view.moves) ?? mistakes[0]);
}

interface Props {
  open: OpenAnalysis;
  review: Review;
}

/** A bar for each move, towards the player who is ahead. The list of mistakes serves the keyboard. */
function Graph({ open, review: { moves } }: Props): JSX.Element | null {
  const { view } = open;
  if (view.players.length > 2 || moves.length === 0) return null;
  const current = view.reviewed.indexOf(view.node);
  function pick({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const index = Math.floor(((clientX - left) / width) * moves.length);
    toMove(open, clamp(index, 0, moves.length - 1));
  }
  return (
    <div class="graph" role="img" aria-label="Who is ahead after each move">
      <div>
        <Chip layout={view} player={0} />
        <Chip layout={view} player={1} />
      </div>
      <svg
        viewBox={`0 -54 ${moves.length} 108`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerUp={pick}
        onPointerMove={event => event.buttons === 1 && event.pointerType === "mouse" && pick(event)}
      >
        {current >= 0 && <rect class="cursor" x={current} y={-54} width={1} height={108} />}
        {moves.map(({ value, player, mistake }, index) => {
          const lead = ((value?.score ?? 50) - 50) * (player === 0 ? 1 : -1);
          const [y, height] = [Math.min(-lead, 0) - 1.5, Math.abs(lead) + 3];
          return (
            <rect
              class={value?.kind}
              data-mark={mistake?.mark}
              x={index + 0.1}
              width={0.8}
              {...{ y, height }}
            />
          );
        })}
      </svg>
    </div>
  );
}

/** Why the move at `index` was a mistake. */
function Explanation({ open, review, index }: Props & { index: number }): JSX.Element | null {
  const { view } = open;
  const { cell, player = 0, value, mistake } = review.moves[index] ?? {};
  const node = view.reviewed[index];
  if (!cell || !mistake || !node) return null;
  const { mark, comment, threat, advice, refutation, better } = mistake;
  return (
    <div class="explanation">
      <p>
        <b>
          {index + 1}. <Chip layout={view} player={player} /> {moveName(view, cell)}
          <Mark mark={mark} />
        </b>{" "}
        {comment}. {threat && <span class="threatened">{threat.text}</span>}{" "}
        {advice && <span class="advice">Instead, {advice}.</span>}
      </p>
      <div class="choices">
        {value && refutation.length > 0 && (
          <button type="button" name="why" onClick={() => playOut(node, refutation, index)}>
            <Worth value={value} /> Show why
          </button>
        )}
        <button
          type="button"
          name="better"
          onClick={() => playOut(view.reviewed[index - 1] ?? 0, better, index)}
        >
          Better line
        </button>
      </div>
    </div>
  );
}

/** Sets the player's mistakes as puzzles. In a game between computers, any mistake will do. */
function Retry({ open: { game }, review }: Props): JSX.Element | null {
  const hasOwn = game.players.some((_, player) => isOwn(game, player));
  const moves = mistakesIn(review).filter(at => !hasOwn || isOwn(game, review.moves[at]?.player));
  if (moves.length === 0 || game.players.length > 2) return null;
  const retry = () =>
    ask(rust, "reviewedGame", {}).then(record => retryMistakes({ record, moves }), report);
  return (
    <button type="button" class="primary" name="practise" onClick={retry}>
      Retry my mistakes
    </button>
  );
}

function Findings({ open, review }: Props): JSX.Element {
  const { view, game } = open;
  const shown = playedOut.value?.nodes.includes(view.node) ? playedOut.value : null;
  const index = shown?.origin ?? view.reviewed.indexOf(view.node);
  const mistakes = mistakesIn(review);
  const marks = (player: number, mark: string) =>
    review.moves.filter(move => move.player === player && move.mistake?.mark === mark).length;
  const top = useRef<HTMLDivElement>(null);
  const isExplained = Boolean(review.moves[index]?.mistake);
  useLayoutEffect(() => {
    if (isExplained) top.current?.parentElement?.scrollTo(0, 0);
  }, [index]);
  return (
    <div class="findings" ref={top}>
      <div aria-live="polite">
        <Explanation open={open} review={review} index={index} />
      </div>
      <Retry open={open} review={review} />
      <p class="verdict">{review.verdict}</p>
      <Graph open={open} review={review} />
      <ul class="tally">
        {game.players.map((_, player) => (
          <li>
            <Chip layout={view} player={player} /> <bdi>{nameOf(game, player)}</bdi>:{" "}
            {counted(marks(player, "??"), "blunder")}, {counted(marks(player, "?"), "slip")}
            <div class="choices">
              {mistakes.map(at => {
                const move = review.moves[at];
                return (
                  move?.player === player && (
                    <button
                      type="button"
                      aria-pressed={at === index}
                      onClick={() => toMove(open, at)}
                    >
                      {at + 1}. {moveName(view, move.cell)}
                      <Mark mark={move.mistake?.mark} />
                    </button>
                  )
                );
              })}
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function ReviewPanel({ open }: { open: OpenAnalysis }): JSX.Element {
  const { review } = open.record;
  const done = reviewProgress.value;
  const hasMoves = open.view.rows.length > 0;
  const isRunning = done !== null;
  return (
    <section class="panel review" aria-label="Review">
      {isRunning ? (
        <label class="running">
          Reviewing… {Math.round(100 * done)}%
          <progress value={done} />
        </label>
      ) : review ? (
        <Findings open={open} review={review} />
      ) : (
        <p class="faint">
          {hasMoves
            ? "The engine scores each move of the main line, and shows where the game turned and why."
            : "There is no move to review yet."}
        </p>
      )}
      {/* One button starts and stops, so that it keeps the focus. */}
      <button
        type="button"
        class={review || isRunning ? "" : "primary"}
        name={isRunning ? "stop" : "start"}
        disabled={!hasMoves && !isRunning}
        onClick={isRunning ? stopReview : startReview}
      >
        {isRunning ? "Stop" : review ? "Review again" : "Review the game"}
      </button>
      <span class="unseen" role="status">
        {isRunning ? "Reviewing" : review?.verdict}
      </span>
    </section>
  );
}
