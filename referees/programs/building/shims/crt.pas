{ Turbo Pascal's Crt, with no screen. Free Pascal's own prints escape codes among the answers. }
unit Crt;

{$mode objfpc}

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; C40 = CO40; C80 = CO80; Font8x8 = 256;
  ScreenWidth = 80; ScreenHeight = 25;

var
  CheckBreak, CheckEOF, CheckSnow, DirectVideo: Boolean;
  LastMode, WindMin, WindMax: Word;
  WindMinX, WindMinY, WindMaxX, WindMaxY: DWord;
  TextAttr: Byte;

function KeyPressed: Boolean;
function ReadKey: Char;
function WhereX: Byte;
function WhereY: Byte;
procedure AssignCrt(var f: Text);
procedure Delay(milliseconds: Word);
procedure GotoXY(x, y: Byte);
procedure Window(left, top, right, bottom: Byte);
procedure TextMode(mode: Word);
procedure TextColor(colour: Byte);
procedure TextBackground(colour: Byte);
procedure Sound(hertz: Word);
procedure NoSound;
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure HighVideo;
procedure LowVideo;
procedure NormVideo;
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;

implementation

function ReadKey: Char;
begin
  {$I-} Read(Result);
  if IOResult <> 0 then Result := #13;
end;

function KeyPressed: Boolean; begin Result := True end;
function WhereX: Byte; begin Result := 1 end;
function WhereY: Byte; begin Result := 1 end;
procedure AssignCrt(var f: Text); begin Assign(f, '') end;
procedure Delay(milliseconds: Word); begin end;
procedure GotoXY(x, y: Byte); begin end;
procedure Window(left, top, right, bottom: Byte); begin end;
procedure TextMode(mode: Word); begin end;
procedure TextColor(colour: Byte); begin end;
procedure TextBackground(colour: Byte); begin end;
procedure Sound(hertz: Word); begin end;
procedure NoSound; begin end;
procedure ClrScr; begin end;
procedure ClrEol; begin end;
procedure InsLine; begin end;
procedure DelLine; begin end;
procedure HighVideo; begin end;
procedure LowVideo; begin end;
procedure NormVideo; begin end;
procedure CursorOn; begin end;
procedure CursorOff; begin end;
procedure CursorBig; begin end;

end.
