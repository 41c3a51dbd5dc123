// Your lead after the opponent's best reply.
function sureLead(me: Cell): longint;
var
  step, after: longint;
  reply: Cell;
begin
  sureLead := 1000;
  for step := 1 to 4 do
  begin
    reply := neighbour(find('4'), step);
    if not holds(reply, '.2') or ((reply.r = me.r) and (reply.c = me.c)) then continue;
    after := lead(me, reply, true);
    if after < sureLead then sureLead := after;
  end;
  if sureLead = 1000 then sureLead := lead(me, find('4'), true);  // it has no move
end;

function value(me: Cell): longint;
begin
  value := 100 * sureLead(me) - stepsToFree(me);
end;
