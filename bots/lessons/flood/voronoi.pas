// Your lead after the reply that is worst for you.
function sureLead(row, column: integer): longint;
var
  r, c, step, after: longint;
  rival: char;
begin
  sureLead := 100000;
  for r := 1 to rows do
    for c := 1 to columns do
      if board[r][c] in ['A'..'D'] - [me] then
        for step := 1 to 4 do
        begin
          if not isFree(r + Down[step], c + Right[step]) then continue;
          rival := board[r][c];
          board[r][c] := '#'; board[r + Down[step]][c + Right[step]] := rival;  // try the step
          after := lead(row, column, true) - 1;
          board[r][c] := rival; board[r + Down[step]][c + Right[step]] := '.';  // and take it back
          if after < sureLead then sureLead := after;
        end;
  if sureLead = 100000 then sureLead := lead(row, column, true);  // nobody has a move
end;

function value(r, c: integer): longint;
begin
  value := 10 * sureLead(r, c) - waysOn(r, c);
end;
