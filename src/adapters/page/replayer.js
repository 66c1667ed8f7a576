// Steps through a stored game, or through a line that branches from it.

const PLAYING_PACE_MS = 700;
const KEYS = {
  ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last",
  p: "play", n: "nextFault", "#": "numbers", Escape: "leave",
};

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** Reads a list of numbers in groups of `size`. */
function groups(text, size = 2) {
  const numbers = text?.split(" ").map(Number) ?? [];
  return range(1, numbers.length / size).map(n => numbers.slice((n - 1) * size, n * size));
}

/** The game that `replay.rs` stored under this id. */
function storedGame(id) {
  const { dataset, content } = document.getElementById(`game-${id}`);
  const notes = new Map();
  for (const note of content.querySelectorAll("[data-note]")) {
    const number = Number(note.dataset.note);
    notes.set(number, [...(notes.get(number) ?? []), note]);
  }
  const players = [...content.querySelectorAll("[data-symbol]")]
    .map(player => ({ symbol: player.dataset.symbol, name: player.textContent }));
  return {
    look: dataset.look,
    notation: dataset.notation,
    sides: groups(dataset.sides)[0],
    setup: groups(dataset.setup, 3).map(([row, col, player]) => ({ cell: [row, col], player })),
    moves: groups(dataset.moves),
    won: groups(dataset.won),
    forbidden: groups(dataset.forbidden, 3),
    players,
    mover: number => (Number(dataset.first) + number - 1) % players.length,
    result: () => content.querySelector("output").cloneNode(true),
    notes: number => (notes.get(number) ?? []).map(note => note.cloneNode(true)),
    fault: number => notes.get(number)?.find(note => note.dataset.mark)?.dataset ?? {},
    lines: [...content.querySelectorAll("[data-line]")].flatMap(line => groups(line.dataset.line)),
  };
}

class Replayer {
  constructor(root) {
    this.find = selector => root.querySelector(selector);
  }

  /** Shows a game after so many moves, or after all of them. */
  open(game, at = game.moves.length) {
    this.pause();
    this.game = game;
    this.area = this.line = null;
    this.whole = extent(game, [...game.setup.map(({ cell }) => cell), ...game.moves, ...game.lines]);
    this.find(".players").replaceChildren(...game.players.map(({ symbol, name }, player) => {
      const shown = game.look === "marks" ? "" : symbol;
      return element("li", "", chip(game, player), " ", element("b", "", shown), " ", name);
    }));
    this.find(".players").hidden = game.look === "marks" && !game.players.some(({ name }) => name);
    for (const place of document.querySelectorAll("[data-piece]")) {
      place.replaceChildren(chip(game, Number(place.dataset.piece)));
    }
    this.list();
    this.goto(at);
  }

  list() {
    const { moves, notes, result } = this.game;
    const list = this.find(".moves");
    const add = (number, ...parts) => {
      const row = list.appendChild(element("li", "", ...parts));
      row.dataset.goto = number;
      row.querySelectorAll("button").forEach(button => button.remove());
    };
    list.replaceChildren();
    if (notes(0).length) add(0, element("span", "turn", "Start"), ...notes(0));
    for (const number of range(1, moves.length)) {
      add(number, element("span", "turn", ...this.caption(number)), ...notes(number));
    }
    add(moves.length, result(), ...notes(moves.length + 1));
  }

  /** A move's number, piece, cell and mark. */
  caption(number) {
    const { game, line } = this;
    const { mark } = line ? {} : game.fault(number);
    const sign = element("span", "sign", mark ?? "");
    if (mark) sign.dataset.mark = mark;
    const name = cellName(game, (line ?? game).moves[number - 1]);
    return [element("span", "number", `${number}.`), " ", chip(game, game.mover(number)), ` ${name} `, sign];
  }

  /** Goes to a move of the game itself. */
  goto(at) {
    this.line = null;
    this.step(at);
  }

  /** Goes to a move of the line on show, or else of the game. */
  step(at) {
    const { game, line } = this;
    const [first, last] = [line?.from ?? 0, (line ?? game).moves.length];
    this.at = clamp(at, first, last);
    for (const [actions, end] of [[["first", "back"], first], [["forward", "last"], last]]) {
      for (const action of actions) this.control(action).ariaDisabled = this.at === end;
    }
    if (this.at === last) this.pause();
    this.draw();
    this.comment();
    this.point(line?.origin ?? this.at);
  }

  draw() {
    const { game, line, at } = this;
    const { moves, won } = line ?? game;
    const pieces = moves.slice(0, at).map((cell, index) => {
      const trial = line && index >= line.from;
      const count = trial ? index + 1 - line.from : !line && index + 1;
      return { cell, player: game.mover(index + 1), count, trial };
    });
    const { mark, better } = line ? {} : game.fault(at);
    const focus = moves[at - 1] ?? moves[0] ?? game.setup[0]?.cell ?? [1, 1];
    this.area = windowOn(this.whole, focus, this.area);
    const board = this.find(".board");
    board.ariaLabel = `The board after move ${at}`;
    drawBoard(board, game, this.area, {
      pieces: [...game.setup, ...pieces],
      last: moves[at - 1],
      mark,
      better: groups(better)[0],
      won: at === moves.length ? won : [],
      forbidden: line ? [] : game.forbidden.filter(([, , turn]) => turn === at),
    });
  }

  comment() {
    const { game, line, at } = this;
    const now = this.find(".now");
    const hadFocus = this.find(".comment").contains(document.activeElement);
    now.replaceChildren(element("h3", "", ...(at ? this.caption(at) : ["The start"])));
    if (line) {
      now.append(element("p", "", `${line.name}: move ${at - line.from} of ${line.moves.length - line.from}`));
    } else {
      now.append(...game.notes(at));
      if (at === game.moves.length) now.append(game.result(), ...game.notes(at + 1));
    }
    this.control("leave").hidden = !line;
    if (hadFocus) this.control("forward").focus({ preventScroll: true });
  }

  /** Marks whatever leads to this move, and brings its row into view without moving the page. */
  point(number) {
    for (const old of document.querySelectorAll("[data-goto][aria-current]")) old.ariaCurrent = null;
    for (const link of document.querySelectorAll(`[data-goto="${number}"]`)) link.ariaCurrent = "step";
    const list = this.find(".moves");
    const row = list.querySelector("[aria-current]");
    list.scrollTop = row ? row.offsetTop - (list.clientHeight - row.offsetHeight) / 2 : 0;
  }

  /** Plays out the line that a note's button holds. */
  branch(button) {
    const from = Number(button.dataset.from);
    const moves = [...this.game.moves.slice(0, from), ...groups(button.dataset.line)];
    const name = button.firstChild.textContent;
    this.line = { from, moves, name, won: groups(button.dataset.won), origin: this.at };
    this.step(from + 1);
  }

  control(action) {
    return this.find(`[data-do="${action}"]`);
  }

  pause() {
    this.timer = clearInterval(this.timer);
    this.control("play").ariaPressed = false;
  }

  act(action) {
    const wasPlaying = this.timer;
    if (action !== "numbers") this.pause();
    ({
      first: () => this.step(0),
      back: () => this.step(this.at - 1),
      forward: () => this.step(this.at + 1),
      last: () => this.step(Infinity),
      leave: () => this.goto(this.line?.origin ?? this.at),
      numbers: () => {
        this.control("numbers").ariaPressed = this.find(".board").classList.toggle("numbered");
      },
      nextFault: () => {
        const faults = range(1, this.game.moves.length).filter(number => this.game.fault(number).mark);
        const at = this.line?.origin ?? this.at;
        this.goto(faults.find(number => number > at) ?? faults[0] ?? at);
      },
      play: () => {
        if (wasPlaying) return;
        this.timer = setInterval(() => this.step(this.at + 1), PLAYING_PACE_MS);
        this.control("play").ariaPressed = true;
        this.step(this.at === (this.line ?? this.game).moves.length ? 0 : this.at + 1);
      },
    })[action]();
  }
}

function start(root) {
  const replayer = new Replayer(root);
  const dialog = root.closest("dialog");
  dialog?.addEventListener("close", () => replayer.pause());

  document.addEventListener("click", ({ target }) => {
    const pressed = target.closest("[data-do], [data-goto], [data-line], [data-replay]");
    if (!pressed) return;
    const { do: action, goto, line, replay } = pressed.dataset;
    if (action) return replayer.act(action);
    replayer.pause();
    if (line) return replayer.branch(pressed);
    if (replay) {
      dialog.showModal();
      return replayer.open(storedGame(replay));
    }
    replayer.goto(Number(goto));
    if (!root.contains(pressed)) replayer.find(".board").scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("keydown", event => {
    if (dialog?.open === false || event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const button = [...root.querySelectorAll(".now [data-key]")].find(({ dataset }) => dataset.key === key);
    // Outside a line, Escape is the dialog's.
    if (!button && (!KEYS[key] || (key === "Escape" && !replayer.line))) return;
    event.preventDefault();
    if (button) button.click();
    else replayer.act(KEYS[key]);
  });

  if (!dialog) replayer.open(storedGame(root.dataset.opens), Number(root.dataset.at));
}

document.querySelectorAll(".replayer").forEach(start);
