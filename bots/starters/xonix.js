// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

const SIDE = 15;
const STEPS = { L: [0, -1], R: [0, 1], U: [-1, 0], D: [1, 0] };
const visits = Array.from({ length: SIDE }, () => Array(SIDE).fill(0));

function choose(board) {
  const row = board.findIndex((line) => line.includes("3"));
  const column = board[row].indexOf("3");
  visits[row][column]++;

  let best = "L", least = 1000;
  for (const [move, [down, right]] of Object.entries(STEPS)) {
    const r = row + down, c = column + right, cell = board[r]?.[c];
    if (cell !== "." && cell !== "1") continue;
    const cost = cell === "." ? -1 : visits[r][c];
    if (cost < least) [best, least] = [move, cost];
  }
  return best;
}

// One process plays the whole game.
const lines = [];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  lines.push(line);
  if (lines.length < SIDE) return;
  const move = choose(lines.splice(0));
  console.error("going", move); // stderr is your log
  console.log(move); // stdout is for moves alone
});
