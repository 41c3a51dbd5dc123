// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

const
  Moves: string = 'LRUD';
  Down: array[1..4] of integer = (0, 0, -1, 1);
  Right: array[1..4] of integer = (-1, 1, 0, 0);

var
  rows, columns: integer;
  me: char;
  board: array[1..100] of string;

function choose: char;
var
  row, column, step, r, c: integer;
begin
  row := 1;
  while pos(me, board[row]) = 0 do inc(row);
  column := pos(me, board[row]);

  for step := 1 to 4 do
  begin
    r := row + Down[step];
    c := column + Right[step];
    if (r >= 1) and (r <= rows) and (c >= 1) and (c <= columns) and (board[r][c] = '.') then
      exit(Moves[step]);
  end;
  choose := 'S';  // stay
end;

var
  row: integer;
  move: char;
begin
  while not eof do
  begin
    readln(rows, columns);
    readln(me);
    for row := 1 to rows do readln(board[row]);
    move := choose;
    writeln(stderr, 'going ', move);  // stderr is your log
    flush(stderr);
    writeln(move);                    // stdout is for moves alone,
    flush(output);                    // and each must be flushed
  end;
end.
