// The cells that you reach first, less those that the opponent does.
function lead(me, rival: Cell; myTurn: boolean): longint;
const
  Passable: array[-1..1] of string = ('.24', '', '.13');
var
  owner: array[1..Side, 1..Side] of integer;
  queue: array[1..Side * Side] of Cell;
  head, tail, step, who: integer;
  here, next: Cell;
begin
  fillchar(owner, sizeof(owner), 0);
  owner[me.r, me.c] := 1;
  owner[rival.r, rival.c] := -1;
  if myTurn then begin queue[1] := me; queue[2] := rival; end
  else begin queue[1] := rival; queue[2] := me; end;
  head := 1; tail := 2;
  lead := 0;
  while head <= tail do
  begin
    here := queue[head]; inc(head);
    who := owner[here.r, here.c];
    inc(lead, who);
    for step := 1 to 4 do
    begin
      next := neighbour(here, step);
      if holds(next, Passable[who]) and (owner[next.r, next.c] = 0) then
      begin
        owner[next.r, next.c] := who;
        inc(tail); queue[tail] := next;
      end;
    end;
  end;
end;

function value(me: Cell): longint;
begin
  value := 100 * lead(me, find('4'), false) - stepsToFree(me);
end;
