// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

const STEPS = { L: [0, -1], R: [0, 1], U: [-1, 0], D: [1, 0] };

function choose(board, me) {
  const row = board.findIndex((line) => line.includes(me));
  const column = board[row].indexOf(me);
  for (const [move, [down, right]] of Object.entries(STEPS)) {
    if (board[row + down]?.[column + right] === ".") return move;
  }
  return "S"; // stay
}

const lines = [];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  lines.push(line);
  if (lines.length < 2 + parseInt(lines[0])) return;
  const [, me, ...board] = lines.splice(0);
  const move = choose(board, me);
  console.error("going", move); // stderr is your log
  console.log(move); // stdout is for moves alone
});
