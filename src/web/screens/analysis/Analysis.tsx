// The analysis board: the position, what is known about it, and the ways through the tree.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../../board/Board";
import type { Label } from "../../board/Drawing";
import { type Cell, isSame } from "../../board/position";
import type { AnalysisView, Line } from "../../engine/analysis";
import {
  act,
  analysis,
  closeAnalysis,
  type OpenAnalysis,
  openAnalysis,
  playedOut,
} from "../../state/analysis";
import {
  closeEngine,
  evaluations,
  follow,
  isEngineOn,
  loadEngineSetting,
  reviewProgress,
  startReview,
  toggleEngine,
} from "../../state/evaluation";
import { route } from "../../state/navigation";
import { messageOf } from "../../state/notices";
import { useKeys } from "../Commands";
import { Bar, Icon, IconButton, type IconName, StorageWarning } from "../parts";
import { lineUp } from "../words";
import { Lines } from "./Lines";
import { Menu, returnToGame, saveSgf } from "./Menu";
import { Moves } from "./Moves";
import { Now } from "./Now";
import { ReviewPanel, reviewedAt, toNextMistake } from "./Review";

/** A trackpad sends many small turns of the wheel, which add up to one step. */
const WHEEL_STEP = 50;
/** The screens on which `analysis.css` shows every panel at once. */
const ALL_PANELS = "(min-aspect-ratio: 5 / 4) and (min-width: 68rem) and (min-height: 34rem)";

type Tab = "lines" | "moves" | "review";

const TABS: [Tab, IconName, string][] = [
  ["lines", "hint", "Lines"],
  ["moves", "games", "Moves"],
  ["review", "graph", "Review"],
];

/** One label for each cell: the engine's value, or else the file's label, or else a known move. */
function labelsOf(view: AnalysisView, lines: Line[]): Label[] {
  const known = view.next.length > 1 ? view.next : [];
  const labels: Label[] = [
    ...known.map((cell): Label => ({ cell, text: "", kind: "next", words: "known move" })),
    ...view.labels.map(([cell, text]): Label => ({ cell, text, kind: "note" })),
    ...lines.map(({ moves: [cell], value, words }, rank) => {
      // A stone's cell is too small for three characters.
      const text = view.look === "stones" ? value.label.replace(/(\d\d)%/, "$1") : value.label;
      return { cell, text, kind: value.kind, best: rank === 0, words };
    }),
  ];
  return [...new Map(labels.map(label => [`${label.cell}`, label])).values()];
}

interface StageProps {
  open: OpenAnalysis;
  lines: Line[] | undefined;
  tab: Tab;
  aim: Cell | null;
  onAim(cell: Cell | null): void;
}

function Stage({ open, lines, tab, aim, onAim }: StageProps): JSX.Element {
  const { view } = open;
  const mistake = reviewedAt(open)?.mistake;
  const isPlayedOut = playedOut.value?.nodes.includes(view.node);
  // A line may stop short of the end, and the values then show how it goes on.
  const isPlaying = isPlayedOut && playedOut.value?.nodes.at(-1) !== view.node;
  const isWide = matchMedia(ALL_PANELS).matches;
  const explained = (isWide || tab === "review") && !isPlayedOut ? mistake : null;
  const better = explained?.better[0];
  // A small board has no room for values beside the review's marks.
  const values = !isWide && tab === "review" && (explained || isPlaying) ? undefined : lines;
  const labels = useMemo(
    () => labelsOf(view, values ?? []).filter(({ cell }) => !isSame(better, cell)),
    [view, values, better],
  );
  const turned = useRef(0);
  const touched = useRef<AnalysisView>(null);
  const play = {
    player: view.outcome ? null : view.toMove,
    landings: view.landings,
    aim,
    // An empty board aims at its middle unasked, which here would hide the first moves' values.
    onAim: (cell: Cell | null) => touched.current === view && onAim(cell),
    onPlay: (cell: Cell) => act({ play: cell }),
  };
  return (
    <div
      class="stage"
      onPointerDownCapture={() => {
        touched.current = view;
      }}
      // After a click the arrows should step through the game, and not walk the board.
      onClickCapture={({ detail, target }) => detail > 0 && (target as HTMLElement).blur()}
      onWheel={({ deltaY, ctrlKey, currentTarget }) => {
        if (ctrlKey || currentTarget.querySelector(".pans")) return;
        turned.current += deltaY;
        if (Math.abs(turned.current) < WHEEL_STEP) return;
        void act(turned.current > 0 ? "forward" : "back");
        turned.current = 0;
      }}
    >
      <Board
        position={view}
        play={play}
        labels={labels}
        badge={mistake?.mark}
        better={better}
        threat={isPlayedOut && !view.outcome ? view.threat : explained?.threat?.cells}
      />
    </div>
  );
}

function Steps({ view }: { view: AnalysisView }): JSX.Element {
  const steps = [
    ["first", "To the start", view.node > 0],
    ["back", "Back one move", view.node > 0],
    ["forward", "Forward one move", view.next.length > 0],
    ["last", "To the end", view.next.length > 0],
  ] as const;
  return (
    <>
      {steps.map(([name, label, isOn]) => (
        <button
          type="button"
          name={name}
          aria-label={label}
          title={label}
          aria-disabled={!isOn}
          onClick={() => act(name)}
        >
          <Icon name={name} />
        </button>
      ))}
    </>
  );
}

function Desk({ open, wantsReview }: { open: OpenAnalysis; wantsReview: boolean }): JSX.Element {
  const { view, game, record } = open;
  const [tab, setTab] = useState<Tab>(
    wantsReview || record.review ? "review" : record.tree ? "moves" : "lines",
  );
  const [isCommenting, setCommenting] = useState(false);
  const [aimed, setAimed] = useState<{ cell: Cell | null; node: number }>();
  const aim = aimed?.node === view.node ? aimed.cell : null;
  // An aim that was played is not taken up again on stepping back.
  useLayoutEffect(() => () => setAimed(undefined), [view.node]);

  const canSearch = isEngineOn.value && !view.outcome && view.players.length === 2;
  const isSearching = canSearch && reviewProgress.value === null;
  useEffect(() => follow(isSearching ? view : null), [isSearching, view.key]);
  const found = canSearch ? evaluations.value.get(view.key) : undefined;
  useEffect(() => {
    if (wantsReview && record.review?.moves.length !== game.moves) void startReview();
  }, []);

  const inTab = (tab: Tab, run: () => unknown) => () => {
    setTab(tab);
    run();
  };
  const keys = {
    ArrowLeft: () => act("back"),
    ArrowRight: () => act("forward"),
    ArrowUp: () => act("previousLine"),
    ArrowDown: () => act("nextLine"),
    Home: () => act("first"),
    End: () => act("last"),
    K: () => act("back"),
    J: () => act("forward"),
    G: () => view.wayBack !== null && act({ go: view.wayBack }),
    B: () => found?.lines[0] && act({ play: found.lines[0].moves[0] }),
    L: inTab("lines", toggleEngine),
    C: inTab("moves", () => setCommenting(true)),
    P: () => act("promote"),
    Delete: () => act("delete"),
    U: () => act("undo"),
    R: inTab("review", () => record.review || reviewProgress.value !== null || startReview()),
    M: inTab("review", () => toNextMistake(open)),
  };
  useKeys(Object.entries(keys).map(([key, run]) => ({ key, isOn: true, run })));

  const isNamed = game.players.some(({ name, ai }) => name || ai);
  // A game with no name of its own has a title such as `4 in a row`, which its rules include.
  const kind = /^\d/.test(game.title) ? game.rules : game.title;
  const back = record.of ? { label: "Return to the game", run: returnToGame } : undefined;
  return (
    <main class="analysis" data-tab={tab}>
      <Bar title="Analysis" note={isNamed ? `${lineUp(game)} · ${kind}` : kind} back={back}>
        <IconButton icon="download" label="Save as SGF" onClick={saveSgf} />
        <Menu open={open} />
      </Bar>
      <Stage
        open={open}
        lines={found?.lines}
        tab={tab}
        aim={aim}
        onAim={cell => setAimed({ cell, node: view.node })}
      />
      <Now open={open} value={found?.lines[0]?.value} aim={aim} />
      <Lines view={view} found={found} />
      <Moves open={open} isCommenting={isCommenting} setCommenting={setCommenting} />
      <ReviewPanel open={open} />
      <div class="foot">
        <StorageWarning />
        <nav class="commands" aria-label="Steps and panels">
          {TABS.map(([name, icon, label]) => (
            <button
              type="button"
              class="tab"
              name={name}
              aria-pressed={tab === name}
              onClick={() => setTab(name)}
            >
              <Icon name={icon} />
              {label}
            </button>
          ))}
          <Steps view={view} />
        </nav>
      </div>
    </main>
  );
}

export function Analysis({ query }: { query: string }): JSX.Element | null {
  const [trouble, setTrouble] = useState<string>();
  const [wantsReview] = useState(history.state?.review === true);
  useLayoutEffect(() => {
    loadEngineSetting()
      .then(() => openAnalysis(query))
      .catch(error => setTrouble(messageOf(error)));
    return () => {
      closeEngine();
      closeAnalysis();
    };
  }, []);
  const open = analysis.value;
  if (open && open.visit === route.value?.visit)
    return <Desk open={open} wantsReview={wantsReview} />;
  return trouble ? (
    <main>
      <Bar title="Analysis" />
      <p class="warning" role="alert">
        <b>That analysis cannot be opened.</b> {trouble}
      </p>
      <a class="pill" href="#open">
        Open another
      </a>
    </main>
  ) : null;
}
