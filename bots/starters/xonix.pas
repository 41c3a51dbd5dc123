// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

const
  Side = 15;
  Moves: string = 'LRUD';
  Down: array[1..4] of integer = (0, 0, -1, 1);
  Right: array[1..4] of integer = (-1, 1, 0, 0);

var
  board: array[1..Side] of string;
  visits: array[1..Side, 1..Side] of integer;

function choose: char;
var
  row, column, step, r, c, cost, least: integer;
begin
  row := 1;
  while pos('3', board[row]) = 0 do inc(row);
  column := pos('3', board[row]);
  inc(visits[row, column]);

  choose := 'L';
  least := 1000;
  for step := 1 to 4 do
  begin
    r := row + Down[step];
    c := column + Right[step];
    if (r < 1) or (r > Side) or (c < 1) or (c > Side) then continue;
    if board[r][c] = '.' then cost := -1 else cost := visits[r, c];
    if (board[r][c] in ['.', '1']) and (cost < least) then
    begin
      choose := Moves[step];
      least := cost;
    end;
  end;
end;

var
  row: integer;
  move: char;
begin
  while not eof do  // one process plays the whole game
  begin
    for row := 1 to Side do readln(board[row]);
    move := choose;
    writeln(stderr, 'going ', move);  // stderr is your log
    flush(stderr);
    writeln(move);                    // stdout is for moves alone,
    flush(output);                    // and each must be flushed
  end;
end.
