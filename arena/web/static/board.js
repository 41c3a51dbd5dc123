// Draws the current turn on a canvas, with the marks that the mover made.
"use strict";

const TRAIL = 14;
const LARGEST_CELL = 180;
const RULER = 20;
const MARGIN = 5; // for cursors and marks that outgrow their cells
const DARK = "#10161f";

// A seat has a shape as well as a colour. These are base.css's four, around the origin.
const SHAPES = [
  "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0",
  "M0-1.2 1.2 0 0 1.2-1.2 0z",
  "M0-1.1 1.1 .85H-1.1z",
  "M-.85-.85H.85V.85H-.85z",
].map((outline) => new Path2D(outline));

class Board {
  constructor(frame, replay) {
    Object.assign(this, { frame, replay, canvas: frame.querySelector("canvas") });
    this.pen = this.canvas.getContext("2d");
    // Cells are kept on a layer of their own, where a turn repaints only those it changed.
    this.layer = document.createElement("canvas");
    frame.style.aspectRatio = `${replay.columns + 0.5} / ${replay.rows + 0.5}`;
    frame.style.minHeight = `${RULER + MARGIN + 40}px`;
    this.#fit();
    const refit = () => {
      this.#fit();
      this.draw();
    };
    new ResizeObserver(refit).observe(frame);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refit);
    this.canvas.addEventListener("pointermove", (event) => this.#describe(event));
  }

  draw() {
    const { replay, pen, side } = this;
    const layer = this.layer.getContext("2d");
    replay.cells.forEach((symbol, cell) => {
      if (this.painted[cell] === symbol) return;
      const [x, y] = this.#corner(cell);
      layer.clearRect(x, y, side, side);
      layer.drawImage((this.tiles[symbol] ??= this.#tile(replay.legend[symbol])), x, y);
    });
    this.painted.set(replay.cells);
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.drawImage(this.layer, 0, 0);
    pen.fillStyle = "#ffffff55";
    for (const cell of replay.taken()) pen.fill(this.#square(...this.#corner(cell)));
    replay.players.forEach((_, seat) => this.#trail(replay.trail(seat, TRAIL)));
    const { marks } = replay.roundNote();
    for (const mark of marks) this.#ring(...mark);
    replay.cells.forEach((symbol, cell) => {
      if (replay.legend[symbol].cursor) this.#cursor(cell, replay.legend[symbol]);
    });
    for (const mark of marks) this.#label(...mark);
  }

  // Sizes are in whole device pixels, so that every cell is sharp and the same.
  #fit() {
    const { replay, frame, canvas } = this;
    const scale = (this.scale = devicePixelRatio);
    const style = getComputedStyle(frame);
    this.colour = (name) => style.getPropertyValue(`--${name}`);
    this.family = style.fontFamily;
    this.ruler = Math.round(RULER * scale);
    const border = this.ruler + Math.round(MARGIN * scale);
    const across = (frame.clientWidth * scale - border) / replay.columns;
    const down = (frame.clientHeight * scale - border) / replay.rows;
    this.side = Math.max(1, Math.floor(Math.min(across, down, LARGEST_CELL * scale)));
    canvas.width = this.layer.width = border + this.side * replay.columns;
    canvas.height = this.layer.height = border + this.side * replay.rows;
    canvas.style.width = `${canvas.width / scale}px`;
    this.gap = this.side < 8 * scale ? 0 : Math.max(1, Math.round(this.side / 18));
    this.tiles = [];
    this.painted = new Int32Array(replay.cells.length).fill(-1);
    this.#rulers(this.layer.getContext("2d"));
  }

  #rulers(pen) {
    const { replay, side, ruler, scale } = this;
    const step = [1, 2, 5, 10, 20, 50].find((cells) => cells * side >= 19 * scale) ?? 100;
    const middle = (index) => ruler + (index + 0.5) * side;
    this.#font(pen, 10 * scale, 400);
    pen.fillStyle = this.colour("muted");
    for (let row = 0; row < replay.rows; row += step) pen.fillText(row, ruler * 0.45, middle(row));
    for (let column = 0; column < replay.columns; column += step) {
      pen.fillText(column, middle(column), ruler * 0.55);
    }
  }

  #tile({ seat, cursor, text }) {
    const { side } = this;
    const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = tile.getContext("2d");
    const owner = this.replay.players[seat];
    pen.fillStyle = owner?.colour ?? this.colour("line");
    pen.globalAlpha = owner ? 1 : 0.65;
    pen.fill(this.#square(0, 0));
    pen.globalAlpha = 1;
    if (cursor) return tile;
    if (text) {
      this.#font(pen, side * 0.6, 700);
      pen.fillStyle = owner ? DARK : this.colour("ink");
      pen.fillText(text, side / 2, side * 0.54, side * 0.85);
    } else if (owner && this.gap) {
      pen.fillStyle = seat % 2 ? "#0004" : "#fff7";
      pen.fill(this.#shape(seat, side / 2, side / 2, side * 0.11));
    }
    return tile;
  }

  #trail(cells) {
    const { pen, side } = this;
    const points = cells.map((cell) => this.#centre(cell));
    Object.assign(pen, { lineWidth: side * 0.14, lineCap: "butt", strokeStyle: "#fff" });
    points.forEach(([x, y], index) => {
      const [fromX, fromY] = points[index - 1] ?? [x, y];
      // The trail joins only neighbouring cells, since a cursor may jump or be one of many.
      if (Math.hypot(x - fromX, y - fromY) > side * 1.5) return;
      pen.globalAlpha = (0.9 * (index + TRAIL - points.length)) / TRAIL;
      pen.stroke(new Path2D(`M${fromX} ${fromY} ${x} ${y}`));
    });
    pen.globalAlpha = 1;
  }

  #cursor(cell, { seat, text }) {
    const { pen, side } = this;
    const [x, y] = this.#centre(cell);
    // On a large board a cursor is drawn larger than its cell, to stay easy to find.
    const radius = Math.max(side * (text ? 0.38 : 0.28), 4 * this.scale);
    const shape = this.#shape(seat ?? 0, x, y, radius);
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: DARK, lineJoin: "round" });
    pen.lineWidth = Math.max(side * 0.06, 1.5 * this.scale);
    pen.fill(shape);
    pen.stroke(shape);
    this.#font(pen, side * 0.45, 700);
    pen.fillStyle = DARK;
    pen.fillText(text, x, y + side * 0.03, side * 0.6);
  }

  #ring(row, column, colour) {
    const { pen, side, scale } = this;
    const [x, y] = this.#centre(row * this.replay.columns + column);
    const width = Math.max(Math.min(side * 0.09, 5 * scale), 1.5 * scale);
    const half = Math.max(side / 2 - this.gap / 2 - width * 0.75, 2 * scale);
    const ring = new Path2D();
    ring.roundRect(x - half, y - half, 2 * half, 2 * half, half * 0.25);
    Object.assign(pen, { fillStyle: `${colour}50` }).fill(ring);
    // The dark edge keeps a mark visible on a cell of its own colour.
    Object.assign(pen, { strokeStyle: `${DARK}b0`, lineWidth: width + 1.5 * scale }).stroke(ring);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke(ring);
  }

  #label(row, column, _colour, label) {
    const { replay, pen, side, scale } = this;
    if (!label || side < 16 * scale) return;
    const cell = row * replay.columns + column;
    const letters = [...label];
    const room = Math.max(4, Math.floor(side / scale / 7));
    const text = letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : label;
    // The label is moved aside if something stands on the cell.
    const look = replay.legend[replay.cells[cell]];
    const [x, middle] = this.#centre(cell);
    const y = middle + (look.cursor || look.text ? side * 0.34 : scale);
    this.#font(pen, Math.min(side * (letters.length > 2 ? 0.3 : 0.38), 19 * scale), 700);
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: DARK, lineJoin: "round" });
    pen.lineWidth = 3 * scale;
    pen.strokeText(text, x, y, side * 0.8);
    pen.fillText(text, x, y, side * 0.8);
  }

  #describe({ offsetX, offsetY }) {
    const index = (offset) => Math.floor((offset * this.scale - this.ruler) / this.side);
    const [row, column] = [index(offsetY), index(offsetX)];
    const inside = row >= 0 && column >= 0 && row < this.replay.rows && column < this.replay.columns;
    const labels = this.replay.roundNote().marks.filter((mark) => mark[0] === row && mark[1] === column);
    const lines = [say("cell", { row, column }), ...labels.map((mark) => mark[3])];
    this.canvas.title = inside ? lines.join("\n").trim() : "";
  }

  #corner(cell) {
    const { side, ruler, replay } = this;
    return [ruler + (cell % replay.columns) * side, ruler + Math.floor(cell / replay.columns) * side];
  }

  #centre(cell) {
    return this.#corner(cell).map((edge) => edge + this.side / 2);
  }

  #square(x, y) {
    const { side, gap } = this;
    const square = new Path2D();
    square.roundRect(x + gap / 2, y + gap / 2, side - gap, side - gap, gap && side * 0.13);
    return square;
  }

  #shape(seat, x, y, radius) {
    const shape = new Path2D();
    shape.addPath(SHAPES[seat % SHAPES.length], new DOMMatrix([radius, 0, 0, radius, x, y]));
    return shape;
  }

  #font(pen, size, weight) {
    pen.font = `${weight} ${size}px ${this.family}`;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  }
}

/** A board that is lines of text, as OpenSpiel's are. */
class TextBoard {
  constructor(frame, replay) {
    this.replay = replay;
    this.text = element("pre", "text-board");
    this.text.style.cssText = `--columns: ${replay.columns}; --rows: ${replay.rows}`;
    frame.classList.add("of-text");
    frame.replaceChildren(this.text);
  }

  draw() {
    const { cells, legend, columns, rows } = this.replay;
    const letters = Array.from(cells, (symbol) => legend[symbol].text || " ");
    const line = (_, row) => letters.slice(row * columns, (row + 1) * columns).join("").trimEnd();
    this.text.textContent = Array.from({ length: rows }, line).join("\n");
  }
}

function makeBoard(frame, replay) {
  return new (replay.asText ? TextBoard : Board)(frame, replay);
}
