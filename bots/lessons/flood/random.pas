function isFree(r, c: integer): boolean;
begin
  isFree := (r >= 1) and (r <= rows) and (c >= 1) and (c <= columns) and (board[r][c] = '.');
end;

function waysOn(r, c: integer): integer;
var
  step: integer;
begin
  waysOn := 0;
  for step := 1 to 4 do
    if isFree(r + Down[step], c + Right[step]) then inc(waysOn);
end;

function value(r, c: integer): longint;
begin
  value := -waysOn(r, c);
  if value = 0 then value := -9;  // a dead end is worst of all
end;

function choose: char;
var
  row, column, step, r, c, worth, best: longint;
begin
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
