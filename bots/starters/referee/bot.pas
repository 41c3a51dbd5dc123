// A bot that bids more for a larger prize, and all that it has in the last round.
program Bot;

var
  prize, coins, rounds, bid: longint;

begin
  while not eof do
  begin
    readln(prize, coins, rounds);
    bid := prize * 2 div 3;
    if (rounds = 1) or (bid > coins) then bid := coins;
    writeln(bid);
    flush(output);
  end;
end.
