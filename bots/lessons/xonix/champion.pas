function value(me: Cell): longint;
var
  ahead, free, r, c: longint;
begin
  ahead := sureLead(me);
  free := 0;
  for r := 1 to Side do
    for c := 1 to Side do
      if board[r][c] = '.' then inc(free);
  if (ahead < 0) and (free > Side * Side div 2) then  // behind, with half the board still free
    value := 100 * ahead - sqr(me.r - 8) - sqr(me.c - 8)
  else
    value := 100 * ahead - stepsToFree(me);
end;
