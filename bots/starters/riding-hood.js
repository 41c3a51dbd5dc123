// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

const lines = require("fs").readFileSync(0, "utf8").split("\n");
const [rows, columns] = lines.shift().split(" ").map(Number);
const forest = lines.splice(0, rows);
const [wolfRow, wolfColumn] = lines.shift().split(" ").map((word) => word - 1); // row and column, counted from 0
const route = lines.shift() || "";

// Work out the answer here.
let steps = 0;
console.log(steps);
