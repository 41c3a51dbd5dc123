// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

var
  rows, columns, steps, r: longint;
  forest: array[1..150] of ansistring;
  wolfRow, wolfColumn: longint;  // row and column, counted from 1
  route: ansistring;

begin
  readln(rows, columns);
  for r := 1 to rows do readln(forest[r]);
  readln(wolfRow, wolfColumn);
  readln(route);

  // Work out the answer here.
  steps := 0;
  writeln(steps);
end.
