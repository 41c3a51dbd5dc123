// A start on any problem. It reads every word of stdin, and prints how many there are.
// If the statement names files for the input and the output, use those instead.

var
  count: longint;
  letter, previous: char;

begin
  count := 0;
  previous := ' ';
  while not eof do
  begin
    read(letter);
    if (letter > ' ') and (previous <= ' ') then inc(count);
    previous := letter;
  end;

  // Work out the answer here.
  writeln(count);
end.
