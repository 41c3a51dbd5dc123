// A referee for arena. It works as it is: change it a step at a time. Its stderr is its own log.
program Referee;
{$mode objfpc}{$H+}
uses SysUtils;

const
  Rounds = 10;
  StartCoins = 30;

var
  seats, turn, seat, prize, bid, best, winner: longint;
  coins, points: array[0..3] of longint;
  isOut: array[0..3] of boolean;
  board: array[0..4] of string;

// Reads the number from a line such as ###Seed 7.
function ReadNumber: longint;
var
  line: string;
begin
  readln(line);
  ReadNumber := StrToInt(Copy(line, Pos(' ', line) + 1, Length(line)));
end;

// A bot may print anything, so read a whole line and check it. Gives -1 for a bad bid.
function ReadBid(most: longint): longint;
var
  line: string;
  each: longint;
begin
  readln(line);
  ReadBid := -1;
  for each := 0 to most do
    if Trim(line) = IntToStr(each) then ReadBid := each;
end;

// What spectators see, and the scores so far. Both are optional.
procedure Show;
var
  row: longint;
begin
  writeln('###Board');
  for row := 0 to seats do writeln(board[row]);
  write('###Scores');
  for row := 0 to seats - 1 do write(' ', points[row]);
  writeln;
end;

begin
  // Draw all chance from the seed, so that a game can be played again.
  RandSeed := ReadNumber;
  seats := ReadNumber;
  for seat := 0 to seats - 1 do coins[seat] := StartCoins;
  for seat := 0 to seats do board[seat] := StringOfChar('.', Rounds);

  for turn := 1 to Rounds do
  begin
    prize := 1 + Random(9);
    best := -1;
    winner := -1;
    board[0][turn] := Chr(Ord('0') + prize);
    for seat := 0 to seats - 1 do
    begin
      if isOut[seat] then continue;
      Show;
      // The legal moves are optional too. They are for random and for play by hand.
      writeln('###Moves');
      for bid := 0 to coins[seat] do writeln(bid);
      // What this seat is sent, and then how many lines it must answer.
      writeln('###Input ', seat);
      writeln(prize, ' ', coins[seat], ' ', Rounds - turn + 1);
      writeln('###Output ', seat, ' 1');
      flush(output);

      bid := ReadBid(coins[seat]);
      if bid < 0 then
      begin
        writeln('###Error ', seat, ' a bid is from 0 to ', coins[seat]);
        isOut[seat] := true;
        continue;
      end;
      coins[seat] := coins[seat] - bid;
      if bid = best then winner := -1;
      if bid > best then
      begin
        best := bid;
        winner := seat;
      end;
    end;
    if winner >= 0 then
    begin
      points[winner] := points[winner] + prize;
      board[winner + 1][turn] := Chr(Ord('A') + winner);
    end;
  end;

  Show;
  // The scores decide the places. To decide them yourself, list the seats: ###End 1 02.
  writeln('###End');
end.
