// The cells that you reach first, less those that the opponents do.
function lead(row, column: integer; myTurn: boolean): longint;
var
  owner: array[1..100, 1..100] of shortint;
  queue: array[1..10000] of record r, c: integer; end;
  head, tail, step, r, c: integer;

  procedure add(r, c, who: integer);
  begin
    owner[r, c] := who;
    inc(lead, who);
    inc(tail); queue[tail].r := r; queue[tail].c := c;
  end;

begin
  fillchar(owner, sizeof(owner), 0);
  lead := 0; head := 1; tail := 0;
  if myTurn then add(row, column, 1);
  for r := 1 to rows do
    for c := 1 to columns do
      if board[r][c] in ['A'..'D'] - [me] then add(r, c, -1);
  if not myTurn then add(row, column, 1);
  while head <= tail do
  begin
    for step := 1 to 4 do
    begin
      r := queue[head].r + Down[step];
      c := queue[head].c + Right[step];
      if isFree(r, c) and (owner[r, c] = 0) then
        add(r, c, owner[queue[head].r, queue[head].c]);
    end;
    inc(head);
  end;
end;

function value(r, c: integer): longint;
begin
  value := 10 * lead(r, c, false) - waysOn(r, c);
end;
