// The one board of the app, the review page and the tournament page. It fills the box that the
// page gives it, draws a position, and says which cell was chosen.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Cells } from "./Cells";
import { type Camera, cellAt, pointOf, revealing, type Size, viewport } from "./camera";
import { At, Drawing, type Notes } from "./Drawing";
import { type Gesture, useGestures } from "./gestures";
import { Labels, margins } from "./Labels";
import { Shape } from "./Piece";
import { Pointer } from "./Pointer";
import {
  type Area,
  type Cell,
  centreOf,
  clamp,
  contains,
  isSame,
  type Layout,
  type Position,
} from "./position";

/** A finger covers a smaller cell than this, in pixels. A first tap then only aims. */
const FINGER = 40;
const ZOOM_STRIP = 48;
const ZOOM_STEP = 1.3;

/** What makes a board one that is played on. */
export interface Play {
  /** Whose piece a tap would place, or null while no move is wanted. */
  player: number | null;
  /** Where a disc would land, for each column that has room. */
  landings: readonly Cell[];
  /** The cell that a second tap would play. */
  aim: Cell | null;
  /** Whether taken and forbidden cells can be chosen too, as when stones are set by hand. */
  anyCell?: boolean;
  onAim(cell: Cell | null): void;
  onPlay(cell: Cell): void;
}

interface Props extends Notes {
  position: Position;
  /** Without it the board is a picture, which has this label. */
  play?: Play;
  label?: string;
}

function useSize(): [{ current: HTMLDivElement | null }, Size | null] {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const measure = () => setSize({ width: box.clientWidth, height: box.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}

export function Board(props: Props): JSX.Element {
  const [ref, box] = useSize();
  const { look, size } = props.position;
  const shape = size ? clamp(size[1] / size[0], 0.5, 3) : 1;
  return (
    <div ref={ref} class={`board ${look}`} style={{ "--shape": shape }}>
      {box && box.width > 0 && <Surface {...props} box={box} />}
    </div>
  );
}

function Surface({ position, play, label, box, ...notes }: Props & { box: Size }) {
  const { better, region } = notes;
  const { last, pieces } = position;
  const centre = centreOf(position);
  const start = last ?? pieces[0]?.cell ?? play?.landings[centre[1] - 1] ?? centre;
  const [camera, setCamera] = useState<Partial<Camera>>({ row: start[0], col: start[1] });
  const [wantedCursor, setCursor] = useState(start);
  const [pointed, setPointed] = useState<Cell | null>(null);
  const touching = useRef(matchMedia("(pointer: coarse)").matches);

  const margin = margins(position, box, !play, camera);
  const inner = () => ({
    width: Math.max(1, box.width - margin.left - margin.right),
    height: Math.max(1, box.height - margin.top - margin.bottom),
  });
  // A corner cannot be dragged out from under the zoom buttons, so they get a strip of their own.
  if (position.size && viewport(position, inner(), camera).pans) margin.top = ZOOM_STRIP;
  const room = inner();
  const view = viewport(position, room, camera);
  const { area, scale } = view;
  const cursor: Cell = [
    clamp(wantedCursor[0], area.top, area.bottom),
    clamp(wantedCursor[1], area.left, area.right),
  ];

  /** Several events can come between two drawings, so each starts from the one before. */
  const moveCamera = (to: (from: typeof view) => Partial<Camera>) =>
    setCamera(before => ({ ...before, ...to(viewport(position, room, before)) }));
  const reveal = (cell?: Cell | null) => cell && moveCamera(from => revealing(from, cell));
  useLayoutEffect(() => void reveal(last), [`${last}`]);
  useLayoutEffect(() => void reveal(better), [`${better}`]);
  useLayoutEffect(() => {
    if (region) reveal([region.top, region.left]);
    if (region) reveal([region.bottom, region.right]);
  }, [JSON.stringify(region)]);

  const needsAim = () => touching.current && scale < FINGER;
  /** The cell that a piece would go to, unless the drawing shows that it cannot. */
  const target = (cell: Cell): Cell | null => {
    if (!play || play.player === null) return null;
    if (play.anyCell) return cell;
    if (position.look === "discs") return play.landings.find(it => it[1] === cell[1]) ?? null;
    return [...pieces, ...position.forbidden].some(it => isSame(it.cell, cell)) ? null : cell;
  };
  // Most games open in the middle, which then takes one tap.
  useLayoutEffect(() => {
    if (pieces.length === 0 && needsAim()) play?.onAim(target(start));
  }, [position]);

  function press(cell: Cell, byKey: boolean) {
    const aimed = target(cell);
    if (aimed && !byKey && needsAim() && !isSame(play?.aim, aimed)) play?.onAim(aimed);
    else play?.onPlay(cell);
  }

  function drag({ from, to, spread }: Gesture) {
    if (!view.pans) return play?.onAim(target(cellAt(view, to.x, to.y)) ?? play.aim);
    moveCamera(before => {
      const { scale } = viewport(position, room, { scale: before.scale * spread });
      const shift = (was: number, is: number, length: number) =>
        (was - length / 2) / before.scale - (is - length / 2) / scale;
      const row = before.row + shift(from.y, to.y, before.height);
      return { scale, row, col: before.col + shift(from.x, to.x, before.width) };
    });
  }
  const gestures = useGestures(drag);
  const { onWheel, ...sliding } = gestures;
  const handlers = view.pans ? gestures : play && needsAim() ? sliding : {};

  // Panning moves the layers, and draws them again only when other cells come into view.
  const drawn = [position, JSON.stringify(notes), ...Object.values(area)];
  const drawing = useMemo(() => <Drawing position={position} area={area} {...notes} />, drawn);
  const latest = useRef({ press, reveal });
  latest.current = { press, reveal };
  const cells = useMemo(
    () => (
      <Cells
        position={position}
        area={area}
        notes={notes}
        cursor={cursor}
        onPress={(cell, byKey) => latest.current.press(cell, byKey)}
        onCursor={(cell, byKey) => {
          setCursor(cell);
          if (byKey) latest.current.reveal(cell);
        }}
      />
    ),
    [...drawn, wantedCursor],
  );

  const [rows, cols] = [area.bottom - area.top + 1, area.right - area.left + 1];
  const [x, y] = pointOf(view, [area.top - 0.5, area.left - 0.5]);
  const ghost = play?.aim ?? (pointed && target(pointed));
  const padding = `${margin.top}px ${margin.right}px ${margin.bottom}px ${margin.left}px`;
  return (
    <div
      class={view.pans ? "surface pans" : "surface"}
      style={{ padding, "--cell": `${scale}px` }}
      onPointerDownCapture={({ pointerType }) => {
        touching.current = pointerType !== "mouse";
      }}
    >
      <div
        class="view"
        style={{ width: `${view.width}px`, height: `${view.height}px` }}
        {...handlers}
      >
        <div
          class="layers"
          style={{
            width: `${cols * scale}px`,
            height: `${rows * scale}px`,
            left: `${x}px`,
            top: `${y}px`,
          }}
          onPointerMove={({ pointerType, clientX, clientY, currentTarget }) => {
            const { left, top } = currentTarget.getBoundingClientRect();
            const cell = cellAt(view, clientX - left + x, clientY - top + y);
            if (play && pointerType === "mouse" && !isSame(pointed, cell)) setPointed(cell);
          }}
          onPointerLeave={() => setPointed(null)}
        >
          <svg
            viewBox={`-.5 -.5 ${cols} ${rows}`}
            role="img"
            aria-label={label}
            aria-hidden={!!play}
          >
            {drawing}
            {play && play.player !== null && ghost && contains(area, ghost) && (
              <Ghost
                layout={position}
                area={area}
                cell={ghost}
                player={play.player}
                isAimed={!!play.aim}
              />
            )}
          </svg>
          {play && cells}
        </div>
        {better && (
          <>
            <Pointer layout={position} view={view} cell={better} kind="ring" onGo={reveal} />
            {last && (
              <Pointer layout={position} view={view} cell={last} kind="last" onGo={reveal} />
            )}
          </>
        )}
      </div>
      <Labels layout={position} view={view} margin={margin} marked={ghost} />
      {view.pans && (
        <ZoomButtons
          onZoom={factor => moveCamera(({ scale }) => ({ scale: scale * factor }))}
          onCentre={() => moveCamera(() => ({ row: start[0], col: start[1] }))}
        />
      )}
    </div>
  );
}

interface GhostProps {
  layout: Layout;
  area: Area;
  cell: Cell;
  player: number;
  isAimed: boolean;
}

/** The piece that would be played. A finger hides it, so an aim has a crosshair too. */
function Ghost({ layout, area, cell, player, isAimed }: GhostProps): JSX.Element {
  const [row, col] = cell;
  const crosshair = `M${area.left - col} 0H${area.right - col}M0 ${area.top - row}V${area.bottom - row}`;
  return (
    <At area={area} cell={cell}>
      <g class={isAimed ? "ghost aimed" : "ghost"}>
        {isAimed && <path class="crosshair" d={crosshair} />}
        <Shape layout={layout} player={player} />
        {isAimed && <circle class="ring" r={0.62} />}
      </g>
    </At>
  );
}

function ZoomButtons(props: { onZoom(factor: number): void; onCentre(): void }): JSX.Element {
  const button = (sign: string, label: string, onClick: () => void) => (
    <button type="button" aria-label={label} title={label} onClick={onClick}>
      {sign}
    </button>
  );
  return (
    <div class="zoom">
      {button("+", "Zoom in", () => props.onZoom(ZOOM_STEP))}
      {button("−", "Zoom out", () => props.onZoom(1 / ZOOM_STEP))}
      {button("◎", "Centre on the last move", props.onCentre)}
    </div>
  );
}
