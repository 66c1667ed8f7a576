// A set of puzzles, one after another: the search for them, each puzzle, and the end of the set.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Chip } from "../board/Piece";
import { type Cell, moveName } from "../board/position";
import type { Summary } from "../engine/protocol";
import type { Feedback, PuzzleView } from "../engine/puzzles";
import { go } from "../state/navigation";
import { type Attempt, HINT_STAGES, Round } from "../state/round";
import { type Command, Commands } from "./Commands";
import { Bar, StorageWarning } from "./parts";
import { counted } from "./words";

const HINT_LABELS = ["Hint", "Show where", "Show the move"];

const wayBack = (round: Round) =>
  round.progress.value.source
    ? { label: "Back to the review", run: () => history.back() }
    : { label: "All puzzles", run: () => go("practice") };

function Search({ round }: { round: Round }): JSX.Element {
  const { done = 0, total = 0, found = [] } = round.searching.value ?? {};
  return (
    <section class="card search">
      <h2>Looking for your mistakes</h2>
      <progress value={done} max={total} aria-label="Moves searched" />
      <p class="faint">
        {done} of {counted(total, "move")}.{" "}
        <span role="status">{counted(found.length, "puzzle")} so far.</span>
      </p>
      <button type="button" name="stop" onClick={() => round.next()}>
        {found.length ? "Stop, and start with these" : "Stop"}
      </button>
    </section>
  );
}

function End({ round }: { round: Round }): JSX.Element {
  const { seen, solved, found } = round.progress.value;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const [title, words] = seen.length
    ? [
        `${solved} of ${seen.length} solved at the first try`,
        "A puzzle that you failed comes back later, under Practice.",
      ]
    : round.size
      ? [
          "Nothing is due here",
          "You have tried all of these. A puzzle that you failed comes back later.",
        ]
      : [
          "No puzzles here",
          found
            ? "A mistake makes a puzzle only if a better move is proved to win, or to avoid a forced loss."
            : "This set is empty.",
        ];
  return (
    <section class="card end">
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <p class="faint">{words}</p>
      <div class="next">
        <a class="pill primary" href="#practice">
          More puzzles
        </a>
        {round.size > 0 && (
          <button type="button" name="repeat" onClick={() => round.repeat()}>
            All again
          </button>
        )}
      </div>
    </section>
  );
}

/** The position, with the moves of a line that is played out numbered. */
function withLine(game: Summary, length: number): Summary {
  const start = game.pieces.length - length;
  const pieces = game.pieces.map((piece, index) =>
    index < start ? piece : { ...piece, trial: true, number: index - start + 1 },
  );
  return { ...game, pieces };
}

function Solving(props: {
  round: Round;
  attempt: Attempt;
  view: PuzzleView;
  count: number;
}): JSX.Element {
  const { round, attempt, view, count } = props;
  const { feedback, hints, moves } = attempt;
  const { seen, left } = round.progress.value;
  const isBusy = round.isBusy.value;
  const [isSolved, hasLine] = [feedback?.kind === "solved", !!feedback?.line];
  const canMove = !isBusy && !isSolved && !hasLine;
  const position = useMemo(
    () => withLine(view.position, hasLine ? count - moves.length : 0),
    [view, hasLine],
  );

  // An aim holds for the position in which it was taken.
  const [aimed, setAimed] = useState<{ cell: Cell | null; view: PuzzleView }>();
  const aim = aimed?.view === view ? aimed.cell : null;
  const onPlay = (cell: Cell) =>
    canMove && round.play(view.landings.find(it => it[1] === cell[1]) ?? cell);
  const play = {
    player: canMove ? view.solver : null,
    landings: view.landings,
    aim,
    onAim: (cell: Cell | null) => setAimed({ cell, view }),
    onPlay,
  };

  // The focus follows the one thing to do next: a button after a verdict, and else the board.
  const root = useRef<HTMLElement>(null);
  useEffect(() => {
    if (matchMedia("(pointer: coarse)").matches && !isSolved && !hasLine) return;
    const next = isSolved || hasLine ? ".next .primary" : ".cells [tabindex='0']";
    root.current?.querySelector<HTMLElement>(next)?.focus({ preventScroll: true });
  }, [attempt.id, isSolved, hasLine]);

  const canHelp = !isBusy && !isSolved;
  const commands: Command[] = [
    {
      icon: "hint",
      label: HINT_LABELS[Math.min(hints, HINT_STAGES - 1)] ?? "",
      key: "H",
      isOn: canHelp,
      run: () => round.hint(),
    },
    { icon: "resign", label: "Solution", key: "S", isOn: canHelp, run: () => round.reveal() },
    {
      icon: "forward",
      label: isSolved || attempt.isFailed ? "Next" : "Skip",
      key: "N",
      isOn: true,
      run: () => round.next(),
    },
  ];
  const help: Partial<Feedback> = isBusy ? {} : (feedback ?? {});
  const isJudging = isBusy && !hasLine && count > moves.length;
  const primary = (name: string, label: string, onClick: () => void) => (
    <button type="button" class="primary" name={name} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <main class="play puzzle" ref={root}>
      <Bar
        title={`Puzzle ${seen.length} of ${seen.length + left}`}
        note={`${position.title}, level ${view.level}`}
        back={wayBack(round)}
      />
      <p class="task" aria-live="polite">
        <Chip layout={position} player={view.solver} /> {view.task}
      </p>
      <div class="stage">
        <Board
          key={attempt.id}
          position={position}
          play={play}
          better={help.cell}
          region={help.area}
        />
      </div>
      <section class={`status ${isJudging ? "" : (feedback?.kind ?? "")}`}>
        <div role="status">
          <p>{isJudging ? "Checking…" : (feedback?.words ?? (moves.length ? "" : view.origin))}</p>
        </div>
        <div class="next">
          {aim &&
            canMove &&
            primary("confirm", `Play ${moveName(position, aim)}`, () => onPlay(aim))}
          {hasLine &&
            primary("retry", feedback?.kind === "wrong" ? "Try again" : "Play it yourself", () =>
              round.takeBack(),
            )}
          {isSolved && primary("next", left ? "Next puzzle" : "Finish", () => round.next())}
        </div>
      </section>
      <div class="foot">
        <StorageWarning />
        <Commands commands={commands} />
      </div>
    </main>
  );
}

export function Puzzle({ query }: { query: string }): JSX.Element {
  const round = useMemo(() => new Round(query), []);
  useLayoutEffect(() => {
    round.start();
    return () => round.close();
  }, []);
  const [{ attempt }, shown] = [round.progress.value, round.shown.value];
  if (attempt && shown) return <Solving round={round} attempt={attempt} {...shown} />;
  const isOver = attempt === null && !round.isBusy.value;
  return (
    <main class={isOver || round.searching.value ? "practice" : "practice loading"}>
      <Bar title="Practice" back={wayBack(round)} />
      {round.searching.value ? <Search round={round} /> : isOver && <End round={round} />}
    </main>
  );
}
