// The show's scenes. Each is built when it comes up, from what the room has seen by then.
"use strict";

const MOST_STAGES = 4; // of a bracket on one screen

const halves = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : `${points}`);
const scoreText = (score) => `${Number(score.toPrecision(10))}`;

/** The bracket with the results of the ties in `seen`, and `next` marked. */
function bracketScene({ stages, short }, seen, next) {
  const entrant = (stage, index, tie, side, place) => {
    const feeder = stages[stage - 1]?.ties[tie.third ? place : 2 * index + place];
    if (!side || (feeder && !seen.has(feeder))) return element("p", "entrant beaten", element("small"), "?");
    const result = seen.has(tie) && tie.games.length ? (tie.winner === place ? "through" : "beaten") : "";
    const name = element("span", "fit", short[side.name]);
    const points = element("b", "", result && halves(side.points));
    return element("p", `entrant ${result}`, element("small", "", side.seed), name, points);
  };
  const slot = (stage, index, tie) => {
    const sides = tie.sides.map((side, place) => entrant(stage, index, tie, side, place));
    const box = element("div", tie === next ? "tie next" : "tie", ...sides);
    if (seen.has(tie)) box.append(element("p", "decision", tie.decision));
    if (!tie.third) return element("div", "slot", box);
    return element("div", "slot third", element("h3", "", say("third")), box);
  };
  const columns = visiblePart(stages, next).map(({ stage, first, count }) => {
    const { title, ties } = stages[stage];
    const slots = ties.slice(first, first + count).map((tie, at) => slot(stage, first + at, tie));
    return element("section", "stage", element("h3", "", title), element("div", "slots", ...slots));
  });
  return element("div", `bracket stages${columns.length}`, ...columns);
}

/** Of a bracket too large for the screen, the part that has the next tie in it. */
function visiblePart(stages, next) {
  const found = stages.findIndex(({ ties }) => ties.includes(next));
  const start = Math.max(0, Math.min(found < 0 ? Infinity : found, stages.length - MOST_STAGES));
  const rows = 2 ** (MOST_STAGES - 1);
  const block = Math.max(0, Math.floor(stages[start].ties.indexOf(next) / rows));
  return stages.slice(start, start + MOST_STAGES).map((_, column) => {
    const [stage, count] = [start + column, rows >> column];
    return { stage, first: block * count, count: stage === stages.length - 1 ? 2 : count };
  });
}

function introScene(tie) {
  const [top, bottom] = tie.sides.map(({ name, seed }) =>
    element("div", "", element("p", "huge fit", name), element("p", "muted", say("seed", { seed }))),
  );
  return element("div", "poster", top, element("p", "muted", say("versus")), bottom);
}

function verdictScene(tie, message) {
  const sides = tie.sides.map(({ name, points, score }, place) => {
    const total = element("p", "muted", say("total", { score: scoreText(score) }));
    const figure = element("p", "score", halves(points));
    return element("div", tie.winner === place ? "through" : "", element("p", "player fit", name), figure, total);
  });
  const headline = element("p", "huge fit", say(message, tie.sides[tie.winner]));
  return element("div", "poster", element("div", "pair", ...sides), headline, element("p", "", tie.decision));
}

function podiumScene(final, third) {
  const step = (title, size, side) =>
    element("div", "", element("p", "muted", say(title)), element("p", `${size} fit`, side.name));
  const others = [step("second", "player", final.sides[1 - final.winner])];
  if (third) others.push(step("third", "player", third));
  const champion = step("champion", "huge champion", final.sides[final.winner]);
  return element("div", "poster", champion, element("div", "pair", ...others));
}

/** One game of a tie. Each bot keeps its side of the screen when the seats are swapped. */
class GameScene {
  constructor(tie, number) {
    this.game = tie.games[number];
    this.replay = new ReplayData(this.game.replay);
    this.pace = paceOf(this.replay);
    this.before = tie.sides.map((_, place) =>
      tie.games.slice(0, number).reduce((sum, game) => sum + game.points[game.seats[place]], 0),
    );
    this.panels = this.game.seats.map((seat, place) => this.#panel(seat, tie.sides[place].name));
    const canvas = Object.assign(element("canvas"), { role: "img", ariaLabel: say("board") });
    this.frame = element("div", "frame", canvas);
    this.banner = element("p", "banner fit");
    const [left, right] = this.panels.map((panel) => panel.element);
    this.element = element("div", "game", left, this.frame, right, this.banner);
  }

  get over() {
    return this.replay.turn === this.replay.turns;
  }

  show(turn, paused = false) {
    const { replay, game } = this;
    replay.seek(turn);
    // The board measures its frame, which must be on the page by then.
    (this.board ??= makeBoard(this.frame, replay)).draw();
    this.panels.forEach(({ score, state, standing }, place) => {
      const seat = game.seats[place];
      score.textContent = scoreText(replay.scores[seat][replay.turn]);
      const { exit } = replay.players[seat];
      state.textContent = exit?.turn <= replay.turn && (exit.is_fault || !this.over) ? exit.text : "";
      const points = halves(this.before[place] + (this.over ? game.points[seat] : 0));
      standing.textContent = say("tie", { points });
    });
    const status = paused ? say("paused") : this.pace[replay.turn].fast ? say("fast") : "";
    this.banner.textContent = this.over ? [game.outcome, ...game.forfeits].join(" · ") : status;
    this.banner.classList.toggle("result", this.over);
  }

  #panel(seat, name) {
    const [score, state, standing] = ["score fit", "state", "muted"].map((kind) => element("p", kind));
    const parts = [token(this.replay, seat), element("p", "player fit", name), score, standing, state];
    const panel = element("div", "panel", ...parts);
    panel.style.setProperty("--seat", this.replay.players[seat].colour);
    return { element: panel, score, state, standing };
  }
}
