type
  Cell = record r, c: integer; end;

function neighbour(from: Cell; step: integer): Cell;
begin
  neighbour.r := from.r + Down[step];
  neighbour.c := from.c + Right[step];
end;

// Whether the cell is on the board, and holds one of these signs.
function holds(x: Cell; const signs: string): boolean;
begin
  holds := (x.r in [1..Side]) and (x.c in [1..Side]) and (pos(board[x.r][x.c], signs) > 0);
end;

function find(sign: char): Cell;
begin
  find.r := 1;
  while pos(sign, board[find.r]) = 0 do inc(find.r);
  find.c := pos(sign, board[find.r]);
end;

function stepsToFree(start: Cell): integer;
var
  steps: array[1..Side, 1..Side] of integer;
  queue: array[1..Side * Side] of Cell;
  head, tail, step: integer;
  here, next: Cell;
begin
  fillchar(steps, sizeof(steps), 255);  // -1 everywhere: not reached yet
  steps[start.r, start.c] := 0;
  queue[1] := start;
  head := 1; tail := 1;
  while head <= tail do
  begin
    here := queue[head]; inc(head);
    if holds(here, '.') then exit(steps[here.r, here.c]);
    for step := 1 to 4 do
    begin
      next := neighbour(here, step);
      if holds(next, '.13') and (steps[next.r, next.c] < 0) then
      begin
        steps[next.r, next.c] := steps[here.r, here.c] + 1;
        inc(tail); queue[tail] := next;
      end;
    end;
  end;
  stepsToFree := 99;  // no free cell is in reach
end;

function value(me: Cell): longint;
begin
  value := -stepsToFree(me);
end;

function choose: char;
var
  step, worth, best: longint;
  next: Cell;
begin
  choose := 'L';
  best := -1000000;
  for step := 1 to 4 do
  begin
    next := neighbour(find('3'), step);
    if not holds(next, '.1') then continue;
    worth := value(next);
    if worth > best then
    begin
      best := worth;
      choose := Moves[step];
    end;
  end;
end;
