// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

const lines = require("fs").readFileSync(0, "utf8").split("\n");
const [width, height, count] = lines.shift().split(" ").map(Number);
const maze = lines.splice(0, height);
const robots = lines.splice(0, count).map((line) => {
  const [x, y, direction] = line.split(" ");
  return { x: x - 1, y: y - 1, direction }; // column and row, counted from 0
});

// Work out the answer here.
let seconds = 0;
console.log(seconds);
