// A game in play: the score, the board, what to do next, and the commands.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Chip } from "../board/Piece";
import { type Cell, moveName, range } from "../board/position";
import type { View } from "../engine/protocol";
import { act } from "../state/game";
import { playAgain } from "../state/navigation";
import { report } from "../state/notices";
import { downloadGame, sendLink } from "../state/transfer";
import { Clock } from "./Clock";
import { type Command, Commands } from "./Commands";
import { Bar, IconButton, StorageWarning } from "./parts";
import { analyse, Status } from "./Status";
import { isCelebrated, isInOpening, nameOf } from "./words";

const MOST_MOVES_LISTED = 400;

function Score({ view }: { view: View }): JSX.Element {
  const { players, outcome, actor, score } = view;
  const current = outcome ? outcome.winner : actor;
  // Each keeps their place from game to game, whoever starts.
  const seats = [...players.entries()].sort(([, a], [, b]) => a.seat - b.seat);
  return (
    <section class={players.length > 2 ? "score many" : "score"} aria-label="Score">
      <ul>
        {seats.map(([player]) => (
          <li aria-current={player === current}>
            {isInOpening(view) ? (
              <span class="chip undecided" role="img" aria-label="no colour yet" />
            ) : (
              <Chip layout={view} player={player} />
            )}
            <bdi>{nameOf(view, player)}</bdi>
            <Clock view={view} player={player} />
            <b title="Games won">{score.wins[player]}</b>
          </li>
        ))}
        {score.draws > 0 && (
          <li class="draws">
            <b>{score.draws}</b> drawn
          </li>
        )}
      </ul>
    </section>
  );
}

function Moves({ view }: { view: View }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => void list.current?.scrollTo(0, list.current.scrollHeight), [view.moves]);
  const count = Math.min(view.moves, MOST_MOVES_LISTED);
  return (
    <ol class="moves" ref={list} aria-label="Moves">
      {view.pieces.slice(view.pieces.length - count).map(({ cell, player }, index) => (
        <li>
          <span class="faint">{view.moves - count + index + 1}</span>
          <Chip layout={view} player={player} /> {moveName(view, cell)}
        </li>
      ))}
    </ol>
  );
}

function commandsFor(view: View): Command[] {
  const { canMove, canUndo, job } = view;
  return [
    { icon: "undo", label: "Undo", key: "U", isOn: canUndo, run: () => act("undo") },
    { icon: "hint", label: "Hint", key: "H", isOn: canMove && !job, run: () => act("hint") },
    { icon: "resign", label: "Resign", isOn: canMove, run: () => act("resign") },
    { icon: "again", label: "New game", key: "N", isOn: true, run: () => playAgain(view) },
  ];
}

const Confetti = (): JSX.Element => (
  <div class="confetti">
    {range(0, 41).map(n => (
      // Steps of the golden angle spread the pieces evenly.
      <i
        class={`p${n % 6}`}
        style={{ "--turn": `${n * 137.5}deg`, "--reach": 16 + ((n * 7) % 27) }}
      />
    ))}
  </div>
);

export function Play({ view }: { view: View }): JSX.Element {
  // An aim holds for the position in which it was taken.
  const [aimed, setAimed] = useState<{ cell: Cell | null; view: View }>();
  const aim = aimed?.view === view ? aimed.cell : null;
  const opened = useRef(view);
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (matchMedia("(pointer: coarse)").matches) return;
    const cursor = stage.current?.querySelector<HTMLElement>("[tabindex='0']");
    cursor?.focus({ preventScroll: true });
  }, []);
  const canPlace = view.canMove && !view.opening?.choices.length;
  const note = [view.opening?.rule, view.clock?.control, view.rules].filter(Boolean).join(" · ");
  const play = {
    player: canPlace ? view.toMove : null,
    landings: view.landings,
    aim,
    onAim: (cell: Cell | null) => setAimed({ cell, view }),
    onPlay: (cell: Cell) => canPlace && act({ play: cell }),
  };
  return (
    <main class="play">
      <Bar title={view.title} note={note}>
        <IconButton icon="analyse" label="Analyse this game" onClick={() => analyse(false)} />
        <IconButton
          icon="download"
          label="Download this game"
          onClick={() => downloadGame(view, view.record).catch(report)}
        />
        <IconButton icon="share" label="Share a link to this game" onClick={() => sendLink(view)} />
      </Bar>
      <Score view={view} />
      <div class="stage" ref={stage}>
        <Board position={view} play={play} better={view.hint?.cell} />
        {isCelebrated(view) && opened.current !== view && <Confetti />}
      </div>
      <Status view={view} aim={aim} />
      <Moves view={view} />
      <div class="foot">
        <StorageWarning />
        <Commands commands={commandsFor(view)} />
      </div>
    </main>
  );
}
