var
  waited: integer;

function liesInWait: boolean;
var
  row, column, r, c, theirs: longint;
begin
  row := 1;
  while pos(me, board[row]) = 0 do inc(row);
  column := pos(me, board[row]);
  theirs := 0;
  for r := 1 to rows do
    for c := 1 to columns do
    begin
      if board[r][c] = lowercase(me) then exit(false);  // once on the way, keep going
      if board[r][c] in ['a'..'d'] then inc(theirs);
      if (board[r][c] in ['A'..'D'] - [me]) and (abs(r - row) + abs(c - column) <= 3) then
        exit(false);  // don't be walled in
    end;
  inc(waited);
  liesInWait := (waited <= 5) or (lead(row, column, true) - theirs < rows);
end;

function choose: char;
var
  row, column, step, r, c, worth, best: longint;
begin
  if liesInWait then exit('S');
  row := 1;
  while pos(me, board[row]) = 0 do inc(row);
  column := pos(me, board[row]);
  choose := 'S';
  best := -1000000;
  for step := 1 to 4 do
  begin
    r := row + Down[step];
    c := column + Right[step];
    if not isFree(r, c) then continue;
    board[r][c] := '#';  // try the step
    worth := value(r, c);
    board[r][c] := '.';  // and take it back
    if worth > best then
    begin
      best := worth;
      choose := Moves[step];
    end;
  end;
end;
