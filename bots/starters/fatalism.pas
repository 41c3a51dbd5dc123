// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

var
  width, height, count, seconds, i: longint;
  maze: array[1..100] of ansistring;
  x, y: array[1..100] of longint;  // column and row, counted from 1
  direction: array[1..100] of char;
  space: char;

begin
  readln(width, height, count);
  for i := 1 to height do readln(maze[i]);
  for i := 1 to count do readln(x[i], y[i], space, direction[i]);

  // Work out the answer here.
  seconds := 0;
  writeln(seconds);
end.
