{ Loaded ahead of a Delphi program: Reset and Rewrite that are given the file's name. }
unit arena_delphi;

{$mode delphi}

interface

procedure Reset(var f: Text; const name: string); overload;
procedure Rewrite(var f: Text; const name: string); overload;
procedure Append(var f: Text; const name: string); overload;

implementation

{ fpc loads only one unit ahead, so under --debug this one brings the other. }
{$ifopt R+} uses arena_checks; {$endif}

{ An error is left for the caller, which may or may not have I/O checks on. }
{$I-}

procedure Reset(var f: Text; const name: string);
begin
  Assign(f, name);
  System.Reset(f);
end;

procedure Rewrite(var f: Text; const name: string);
begin
  Assign(f, name);
  System.Rewrite(f);
end;

procedure Append(var f: Text; const name: string);
begin
  Assign(f, name);
  System.Append(f);
end;

end.
