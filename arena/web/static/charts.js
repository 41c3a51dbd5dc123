// The timeline: a chart of the scores, and one for each plot that a bot logged.
"use strict";

const MOST_PLOTS = 12;

function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function figure(value, digits, notation = "standard") {
  const size = Math.abs(value);
  if (size >= 1e15 || (size && size < 1e-4)) return Number(value.toPrecision(digits)).toExponential();
  return value.toLocaleString(document.documentElement.lang, { notation, maximumSignificantDigits: digits });
}

/** The label of an axis's end: short, but exact to a small part of the axis's range. */
function axisLabel(value, range) {
  let digits = 3;
  while (digits < 15 && Math.abs(value.toPrecision(digits) - value) > range / 200) digits++;
  return figure(value, digits, digits === 3 && Math.abs(value) >= 1e4 ? "compact" : "standard");
}

class Chart {
  /** `curves` has a list of [turn, value] for each seat. Dragging calls `seek`. */
  constructor(replay, title, curves, seek, fromZero) {
    this.replay = replay;
    const values = curves.flat().map(([, value]) => value);
    this.low = values.reduce((a, b) => Math.min(a, b), fromZero ? 0 : Infinity);
    this.high = values.reduce((a, b) => Math.max(a, b), fromZero ? 0 : -Infinity);
    this.drawing = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
    this.drawing.append(svg("path", { class: "grid", d: "M0 0H100M0 50H100M0 100H100" }));
    this.head = element("div", "head");
    this.plot = element("div", "plot", this.drawing, this.head);
    for (const value of new Set([this.low, this.high])) {
      const label = this.plot.appendChild(element("small", "", axisLabel(value, this.high - this.low)));
      label.style.top = `${this.#y(value)}%`;
    }
    this.caption = element("figcaption", "", element("b", "", title));
    this.curves = curves.flatMap((points, seat) => (points.length ? [this.#add(points, seat)] : []));
    this.element = element("figure", "chart", this.caption, this.plot);
    this.#listen(seek);
  }

  /** Ticks below the chart for captures and ignored moves, and a cross for each fault. */
  markEvents() {
    const { captures, ignored } = this.replay;
    const faults = Object.keys(this.replay.faults);
    const lines = (name, turns, from, to) => {
      const d = turns.map((turn) => `M${this.#x(turn)} ${from}V${to}`).join("");
      this.drawing.append(svg("path", { class: name, d }));
    };
    lines("ignored", ignored, 102, 105);
    lines("captures", captures, 102, 108);
    lines("faults", faults, 0, 100);
    for (const turn of faults) {
      this.plot.appendChild(element("span", "cross", "×")).style.left = `${this.#x(turn)}%`;
    }
  }

  draw() {
    const now = this.replay.turn;
    this.head.style.left = `${this.#x(now)}%`;
    for (const { points, dot, reading } of this.curves) {
      const point = points.findLast(([turn]) => turn <= now);
      reading.data = point ? figure(point[1], 15) : "–";
      dot.hidden = !point;
      if (!point) continue;
      Object.assign(dot.style, { left: `${this.#x(point[0])}%`, top: `${this.#y(point[1])}%` });
    }
  }

  #add(points, seat) {
    const d = `M${points.map(([turn, value]) => `${this.#x(turn)} ${this.#y(value)}`).join(" ")}`;
    this.drawing.append(svg("path", { d, stroke: this.replay.players[seat].colour }));
    const reading = new Text();
    this.caption.append(element("span", "", token(this.replay, seat), reading));
    return { points, reading, dot: this.plot.appendChild(token(this.replay, seat)) };
  }

  #listen(seek) {
    const follow = ({ clientX }) => {
      const { left, width } = this.plot.getBoundingClientRect();
      seek(Math.round(((clientX - left) / width) * this.replay.turns));
    };
    this.plot.addEventListener("pointerdown", (event) => {
      this.plot.setPointerCapture(event.pointerId);
      follow(event);
    });
    this.plot.addEventListener("pointermove", (event) => {
      if (this.plot.hasPointerCapture(event.pointerId)) follow(event);
    });
  }

  #x(turn) {
    return (100 * turn) / (this.replay.turns || 1);
  }

  #y(value) {
    if (this.high === this.low) return 50;
    // Halved first, so that the range of the largest numbers stays finite.
    return 100 * ((this.high / 2 - value / 2) / (this.high / 2 - this.low / 2) || 0);
  }
}

/** Fill `parent` with a game's charts, and return them. */
function addCharts(parent, replay, seek) {
  const scores = replay.scores.map((column) => column.map((score, turn) => [turn, score]));
  const plots = [...replay.plots()];
  const charts = [[say("score"), scores], ...plots.slice(0, MOST_PLOTS)].map(
    ([title, curves], index) => new Chart(replay, title, curves, seek, index === 0),
  );
  charts[0].markEvents();
  parent.append(...charts.map((chart) => chart.element));
  const labels = [...parent.querySelectorAll(".plot small")];
  parent.style.setProperty("--letters", Math.max(...labels.map((label) => label.textContent.length)));
  if (plots.length > MOST_PLOTS) {
    parent.append(element("p", "muted", say("plots", { shown: MOST_PLOTS, all: plots.length })));
  }
  return charts;
}
