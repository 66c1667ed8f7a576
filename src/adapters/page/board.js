// Draws a position as SVG, one unit to a cell. A cell is [row, column].

/** The most rows, and columns, that are drawn. A larger board is seen through a window. */
const WINDOW = 27;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

const hasLetters = game => game.notation === "letters";
const columnName = (game, col) => (hasLetters(game) ? String.fromCharCode(96 + col) : `${col}`);
const rowName = (game, row) => `${hasLetters(game) ? game.sides[0] + 1 - row : row}`;

function cellName(game, [row, col]) {
  if (game.look === "discs") return columnName(game, col);
  if (hasLetters(game)) return columnName(game, col) + rowName(game, row);
  return game.notation === "xy" ? `${col},${row}` : `${row},${col}`;
}

function piece(game, player) {
  const { symbol } = game.players[player];
  const scale = Math.min(1, 1.8 / [...symbol].length);
  const lettered = shape("text", { class: "symbol", transform: `scale(${scale})` }, symbol);
  const group = (...parts) => shape("g", { class: `piece p${player % 6}` }, ...parts);
  if (game.look !== "marks") {
    const body = shape("circle", { class: "body", r: game.look === "stones" ? 0.46 : 0.41 });
    return game.players.length > 2 ? group(body, lettered) : group(body);
  }
  if (symbol === "X") return group(shape("path", { class: "stroke", d: "M-.24-.24l.48.48m0-.48l-.48.48" }));
  return group(symbol === "O" ? shape("circle", { class: "stroke", r: 0.27 }) : lettered);
}

/** A player's piece, to stand in a line of text. */
function chip(game, player) {
  const viewBox = game.look === "marks" ? "-.4 -.4 .8 .8" : "-.5 -.5 1 1";
  const label = game.players[player].symbol;
  return shape("svg", { class: `chip ${game.look}`, viewBox, role: "img", "aria-label": label }, piece(game, player));
}

/** The first and last row, and column, of all there is to see of a game that uses these cells. */
function extent(game, cells) {
  if (game.sides) return game.sides.map(side => [1, side]);
  const ends = [0, 1].map(axis => {
    const values = cells.length ? cells.map(cell => cell[axis]) : [2];
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  });
  const side = Math.max(7, ...ends.map(([first, last]) => Math.min(last - first + 3, WINDOW)));
  return ends.map(([first, last]) => {
    const spare = Math.max(2, side - (last - first + 1));
    return [first - Math.floor(spare / 2), last + Math.ceil(spare / 2)];
  });
}

/** The part of `whole` to draw. A window stays where it was for as long as it holds the focus. */
function windowOn(whole, focus, before) {
  return whole.map(([first, last], axis) => {
    if (last - first < WINDOW) return [first, last];
    const [from, to] = before?.[axis] ?? [];
    const holds = from < focus[axis] && focus[axis] < to;
    const start = clamp(holds ? from : focus[axis] - (WINDOW >> 1), first, last - WINDOW + 1);
    return [start, start + WINDOW - 1];
  });
}

/** The empty board, with its top left cell at the origin. */
function ground(game, rows, cols) {
  const [right, bottom] = [cols - 1, rows - 1];
  const rim = game.look === "marks" ? 0.5 : 0.62;
  const box = { x: -rim, y: -rim, width: right + 2 * rim, height: bottom + 2 * rim };
  const parts = [shape("rect", { class: "ground", ...box, rx: Math.max(rows, cols) / 60 })];
  if (game.look === "discs") {
    const hole = (cx, cy) => shape("circle", { class: "hole", cx, cy, r: 0.41 });
    return parts.concat(range(0, bottom).flatMap(y => range(0, right).map(x => hole(x, y))));
  }
  // Stones stand on the lines, which run off an unbounded board. Marks stand between them.
  const stones = game.look === "stones";
  const over = stones && game.sides ? 0 : rim;
  const lines = last => (stones ? range(0, last) : range(1, last).map(n => n - 0.5));
  const across = lines(bottom).map(y => `M${-over} ${y}H${right + over}`);
  const down = lines(right).map(x => `M${x} ${-over}V${bottom + over}`);
  parts.push(shape("path", { class: "lines", d: [...across, ...down].join("") }));
  if (stones && rows === cols && rows >= 13 && rows === game.sides?.[0]) {
    const stars = [3, right - 3].flatMap(x => [[x, 3], [x, bottom - 3]]);
    if (rows % 2) stars.push([right / 2, bottom / 2]);
    parts.push(...stars.map(([cx, cy]) => shape("circle", { class: "star", cx, cy, r: 0.1 })));
  }
  return parts;
}

/** The rows' names on the left and the columns' underneath, and the view box that holds them. */
function labels(game, [[top, bottom], [left, right]]) {
  const [rows, cols] = [bottom - top + 1, right - left + 1];
  const size = clamp(Math.max(rows, cols) * 0.032, 0.12, 0.5);
  const width = (...names) => size * 0.62 * Math.max(...names.map(name => name.length));
  const named = game.look !== "discs" || hasLetters(game);
  const margin = named ? width(rowName(game, top), rowName(game, bottom)) + size / 2 : 0;
  const every = Math.ceil(width(columnName(game, left), columnName(game, right)) + 0.1);
  const label = (x, y, name) => shape("text", { class: "label", x, y, "font-size": size }, name);
  const beside = range(top, bottom).map(row => label(-0.62 - margin / 2, row - top, rowName(game, row)));
  const under = range(left, right).filter(col => col % every === 0)
    .map(col => label(col - left, rows - 0.38 + size * 0.8, columnName(game, col)));
  const viewBox = [-0.7 - margin, -0.7, cols + 0.4 + margin, rows + 0.35 + size * 1.5].join(" ");
  return { viewBox, texts: named ? [...beside, ...under] : under };
}

/**
 * Draws `area` of a position. Its `pieces` are { cell, player, count, trial }, the last of which
 * is the `last` move if there is one; the rest of its fields are optional.
 */
function drawBoard(svg, game, area, { pieces, last, mark, better, won, forbidden }) {
  const [[top, bottom], [left, right]] = area;
  const inside = ([row, col]) => top <= row && row <= bottom && left <= col && col <= right;
  const at = (cell, node) =>
    shape("g", { transform: `translate(${cell[1] - left} ${cell[0] - top})` }, node);
  const { viewBox, texts } = labels(game, area);
  const parts = [...ground(game, bottom - top + 1, right - left + 1), ...texts];

  const line = won.filter(inside);
  if (line.length) {
    const d = "M" + line.map(([row, col]) => `${col - left} ${row - top}`).join("L");
    parts.push(shape("path", { class: "won", d }));
  }
  for (const { cell, player, count, trial } of pieces.filter(({ cell }) => inside(cell))) {
    const node = piece(game, player);
    node.classList.toggle("trial", Boolean(trial));
    if (count) node.append(shape("text", { class: "count" }, count));
    if (cell === last && game.look === "marks") {
      node.prepend(shape("rect", { class: "last", x: -0.46, y: -0.46, width: 0.92, height: 0.92, rx: 0.08 }));
    } else if (cell === last) {
      node.append(shape("circle", { class: "last", r: 0.33 }));
    }
    parts.push(at(cell, node));
  }
  for (const cell of forbidden.filter(inside)) {
    parts.push(at(cell, shape("path", { class: "forbidden", d: "M-.2-.2l.4.4m0-.4l-.4.4" })));
  }
  if (better && inside(better)) parts.push(at(better, shape("circle", { class: "better", r: 0.38 })));
  if (mark) {
    const transform = `translate(.34 -.34) scale(${clamp((right - left + 1) * 0.026, 0.13, 0.36)})`;
    const badge = [shape("circle", { r: 1 }), shape("text", {}, mark)];
    parts.push(at(last, shape("g", { class: "badge", "data-mark": mark, transform }, ...badge)));
  }
  svg.classList.remove("marks", "stones", "discs");
  svg.classList.add(game.look);
  svg.setAttribute("viewBox", viewBox);
  svg.replaceChildren(...parts);
}
