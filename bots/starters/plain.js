// A start on any problem. It reads every word of stdin, and prints how many there are.
// If the statement names files for the input and the output, use those instead.

const words = require("fs").readFileSync(0, "utf8").match(/\S+/g) || [];

// Work out the answer here.
console.log(words.length);
