// How long the show stays on each turn of a game.
"use strict";

const FILL_SECONDS = 20; // for a game with one turn for each cell
const SLOWEST_TURN = 0.7;
const LONGEST_GAME = 60;
const CAPTURE_PAUSE = 0.5;
const DULL_TURNS = 24; // the shortest stretch that is sped up
const DULL_MARGIN = 5; // turns at each end of it that keep their pace
const DULL_SECONDS = 2.5; // the most that the rest of it takes

/** For each turn from 0: the seconds to stay on it, and whether it is sped up. */
function paceOf(replay) {
  const normal = Math.min(SLOWEST_TURN, FILL_SECONDS / replay.cells.length);
  const pace = Array.from({ length: replay.turns + 1 }, () => ({ seconds: normal, fast: false }));
  const alone = (turn) => replay.seats[turn - 1] === replay.seats[turn - 2];
  for (const isDull of [alone, (turn) => isIdle(replay, turn)]) {
    for (const [first, last] of stretches(replay.turns, isDull)) {
      const middle = pace.slice(first + DULL_MARGIN, last - DULL_MARGIN);
      const seconds = Math.min(normal / 3, DULL_SECONDS / middle.length);
      for (const turn of middle) Object.assign(turn, { seconds, fast: true });
    }
  }
  for (const turn of replay.captures) pace[turn].seconds += pace[turn].fast ? 0 : CAPTURE_PAUSE;
  const total = pace.reduce((sum, turn) => sum + turn.seconds, 0);
  for (const turn of pace) turn.seconds *= Math.min(1, LONGEST_GAME / total);
  pace[0].seconds = 1;
  return pace;
}

/** Whether a turn changed no score, and nothing on the board but where the cursors stand. */
function isIdle(replay, turn) {
  const size = replay.cells.length;
  const look = (change) => replay.legend[Math.floor(change / size)];
  const onlyMoved = (change, index) => {
    const [now, was] = [look(change), look(replay.undo[turn - 1][index])];
    return now.seat === was.seat && now.cursor !== was.cursor;
  };
  return replay.gains.every((gains) => !gains[turn]) && replay.changes[turn - 1].every(onlyMoved);
}

/** The first and last turn of each long run of turns that pass the test. */
function* stretches(turns, test) {
  for (let turn = 1, first = 1; turn <= turns + 1; turn++) {
    if (turn <= turns && test(turn)) continue;
    if (turn - first >= DULL_TURNS) yield [first, turn - 1];
    first = turn + 1;
  }
}
