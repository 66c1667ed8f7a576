// Steps through a stored game, or through a line that branches from it.

import { render } from "preact";
import { Board } from "../board/Board";
import { Chip } from "../board/Piece";
import { type Cell, clamp, moveName, type Position, range } from "../board/position";
import { cells, type Forbidden, find, forbiddenCells, type StoredGame } from "./stored";

const PLAYING_PACE_MS = 700;

export type Action =
  "first" | "back" | "forward" | "last" | "leave" | "numbers" | "nextFault" | "play";

interface Line {
  name: string;
  /** The whole game along this line, of which the first `from` moves were really played. */
  moves: Cell[];
  from: number;
  winningLine: Cell[];
  forbidden: Forbidden[];
  /** What the line comes to. */
  result: string;
  /** The move of the game to go back to. */
  origin: number;
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

export class Replayer {
  line: Line | null = null;
  private at = 0;
  private timer: number | null = null;

  /** Shows a game after so many moves. `onMove` is told of each move of it that is shown. */
  constructor(
    private readonly root: HTMLElement,
    private readonly game: StoredGame,
    at: number,
    private readonly onMove: (number: number) => void,
  ) {
    const players = game.players.map(({ symbol }, player) => {
      const shown = element("b", "", game.look === "marks" ? "" : symbol);
      return element("li", "", this.chip(player), " ", shown, " ", game.names[player] ?? "");
    });
    this.find(".players").replaceChildren(...players);
    this.find(".players").hidden = game.look === "marks" && !game.names.some(Boolean);
    for (const place of document.querySelectorAll<HTMLElement>("[data-piece]")) {
      place.replaceChildren(this.chip(Number(place.dataset.piece)));
    }
    render(null, this.find(".picture"));
    this.find(".picture").replaceChildren();
    this.list();
    this.goto(at);
  }

  private find(selector: string): HTMLElement {
    return find(this.root, selector);
  }

  private control(action: Action): HTMLElement {
    return this.find(`[data-do="${action}"]`);
  }

  private chip(player: number): HTMLElement {
    const place = element("span", "");
    render(<Chip layout={this.game} player={player} />, place);
    return place;
  }

  private list(): void {
    const { moves, notes, result } = this.game;
    const list = this.find(".moves");
    const add = (number: number, ...parts: Node[]) => {
      const row = list.appendChild(element("li", "", ...parts));
      row.dataset.goto = `${number}`;
      for (const button of row.querySelectorAll("button")) button.remove();
    };
    list.replaceChildren();
    if (notes(0).length) add(0, element("span", "turn", "Start"), ...notes(0));
    for (const number of range(1, moves.length)) {
      add(number, element("span", "turn", ...this.caption(number)), ...notes(number));
    }
    add(moves.length, result(), ...notes(moves.length + 1));
  }

  /** A move's number, piece, cell and mark. */
  private caption(number: number): (Node | string)[] {
    const { game, line } = this;
    const cell = (line ?? game).moves[number - 1];
    if (!cell) return ["The start"];
    const mark = line ? undefined : game.fault(number).mark;
    const sign = element("span", "sign", mark ?? "");
    if (mark) sign.dataset.mark = mark;
    const count = element("span", "number", `${number}.`);
    return [count, " ", this.chip(game.mover(number)), ` ${moveName(game, cell)} `, sign];
  }

  /** Goes to a move of the game itself. */
  goto(at: number): void {
    this.line = null;
    this.step(at);
  }

  /** Goes to a move of the line on show, or else of the game. */
  private step(at: number): void {
    const { game, line } = this;
    const [first, last] = [line?.from ?? 0, (line ?? game).moves.length];
    this.at = clamp(at, first, last);
    const ends = { first, back: first, forward: last, last };
    for (const [action, end] of Object.entries(ends)) {
      this.control(action as Action).ariaDisabled = `${this.at === end}`;
    }
    if (this.at === last) this.pause();
    this.draw();
    this.comment();
    this.point(line?.origin ?? this.at);
    this.onMove(line?.origin ?? this.at);
  }

  private draw(): void {
    const { game, line, at } = this;
    const { moves, winningLine, forbidden } = line ?? game;
    const numbered = !line && this.control("numbers").ariaPressed === "true";
    const pieces = moves.slice(0, at).map((cell, index) => {
      const trial = line !== null && index >= line.from;
      const number = trial ? index + 1 - line.from : numbered ? index + 1 : undefined;
      return { cell, player: game.mover(index + 1), number, trial, given: index < game.given };
    });
    // The crosses stay for Black's move, to show what it had to avoid.
    const crosses = forbidden.filter(({ after }) => after === at || after === at - 1);
    const legend = crosses.map(({ cell, after, reason }) => {
      const verb = after === at ? "is" : "was";
      return element(
        "span",
        "cross-key",
        `${moveName(game, cell)} ${verb} forbidden to Black: ${reason}. `,
      );
    });
    if (game.given)
      legend.push(element("span", "", "A dashed square marks a move of the given opening."));
    this.find(".legend").replaceChildren(...legend);
    const position: Position = {
      ...game,
      pieces: [...game.setup, ...pieces],
      last: moves[at - 1] ?? null,
      winningLine: at === moves.length ? winningLine : [],
      forbidden: crosses,
    };
    const { mark, better } = line ? {} : game.fault(at);
    const label = `The board after move ${at}`;
    const board = (
      <Board position={position} label={label} badge={mark} better={cells(better)[0]} />
    );
    render(board, this.find(".picture"));
  }

  private comment(): void {
    const { game, line, at } = this;
    const now = this.find(".now");
    const hadFocus = this.find(".comment").contains(document.activeElement);
    now.replaceChildren(element("h2", "", ...this.caption(at)));
    if (line) {
      const [done, all] = [at - line.from, line.moves.length - line.from];
      now.append(element("p", "", `${line.name}: move ${done} of ${all}`));
      if (done === all) now.append(element("output", "", line.result));
    } else {
      now.append(...game.notes(at));
      if (at === game.moves.length) now.append(game.result(), ...game.notes(at + 1));
    }
    this.control("leave").hidden = !line;
    if (hadFocus) this.control("forward").focus({ preventScroll: true });
  }

  /** Marks whatever leads to this move, and brings its row into view without moving the page. */
  private point(number: number): void {
    const all = (selector: string) => document.querySelectorAll(selector);
    for (const old of all("[data-goto][aria-current]")) old.ariaCurrent = null;
    for (const link of all(`[data-goto="${number}"]`)) link.ariaCurrent = "step";
    const list = this.find(".moves");
    const row = list.querySelector<HTMLElement>("[aria-current]");
    const top = row?.offsetTop ?? 0;
    // A row that is in view stays where it is, since the pointer may be on it.
    const least = top + (row?.offsetHeight ?? 0) - list.clientHeight;
    list.scrollTop = clamp(list.scrollTop, least, top);
  }

  /** Plays out the line that a note's button holds. */
  branch({ dataset, firstChild }: HTMLElement): void {
    const from = Number(dataset.from);
    this.line = {
      name: firstChild?.textContent ?? "",
      moves: [...this.game.moves.slice(0, from), ...cells(dataset.line)],
      from,
      winningLine: cells(dataset.won),
      forbidden: forbiddenCells(dataset.forbidden),
      result: dataset.result ?? "",
      origin: this.at,
    };
    this.step(from + 1);
  }

  pause(): void {
    if (this.timer !== null) clearInterval(this.timer);
    this.timer = null;
    this.control("play").ariaPressed = "false";
  }

  act(action: Action): void {
    const wasPlaying = this.timer !== null;
    const origin = this.line?.origin ?? this.at;
    if (action !== "numbers") this.pause();
    const actions: Record<Action, () => void> = {
      first: () => this.step(0),
      back: () => this.step(this.at - 1),
      forward: () => this.step(this.at + 1),
      last: () => this.step(Infinity),
      leave: () => this.goto(origin),
      numbers: () => {
        const button = this.control("numbers");
        button.ariaPressed = `${button.ariaPressed !== "true"}`;
        this.draw();
      },
      nextFault: () => {
        const faults = range(1, this.game.moves.length).filter(at => this.game.fault(at).mark);
        this.goto(faults.find(number => number > origin) ?? faults[0] ?? origin);
      },
      play: () => {
        if (wasPlaying) return;
        this.timer = window.setInterval(() => this.step(this.at + 1), PLAYING_PACE_MS);
        this.control("play").ariaPressed = "true";
        this.step(this.at === (this.line ?? this.game).moves.length ? 0 : this.at + 1);
      },
    };
    actions[action]();
  }
}
