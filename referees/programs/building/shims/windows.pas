{ The little of Delphi's Windows unit that olympiad programs use. }
unit Windows;

{$mode delphi}

interface

type
  BOOL = LongBool;
  UINT = Cardinal;

function GetTickCount: Cardinal;
function GetTickCount64: QWord;
procedure Sleep(milliseconds: Cardinal);
function QueryPerformanceCounter(out count: Int64): Boolean;
function QueryPerformanceFrequency(out frequency: Int64): Boolean;
function SetConsoleCP(page: Cardinal): Boolean;
function SetConsoleOutputCP(page: Cardinal): Boolean;
procedure ZeroMemory(place: Pointer; size: PtrUInt);
procedure FillMemory(place: Pointer; size: PtrUInt; value: Byte);
procedure CopyMemory(target, source: Pointer; size: PtrUInt);

implementation

uses SysUtils;

function GetTickCount: Cardinal; begin Result := SysUtils.GetTickCount64 and $7FFFFFFF end;
function GetTickCount64: QWord; begin Result := SysUtils.GetTickCount64 end;
procedure Sleep(milliseconds: Cardinal); begin SysUtils.Sleep(milliseconds) end;

function QueryPerformanceCounter(out count: Int64): Boolean;
begin
  count := GetTickCount64;
  Result := True;
end;

function QueryPerformanceFrequency(out frequency: Int64): Boolean;
begin
  frequency := 1000;
  Result := True;
end;

function SetConsoleCP(page: Cardinal): Boolean; begin Result := True end;
function SetConsoleOutputCP(page: Cardinal): Boolean; begin Result := True end;
procedure ZeroMemory(place: Pointer; size: PtrUInt); begin FillChar(place^, size, 0) end;
procedure FillMemory(place: Pointer; size: PtrUInt; value: Byte); begin FillChar(place^, size, value) end;
procedure CopyMemory(target, source: Pointer; size: PtrUInt); begin Move(source^, target^, size) end;

end.
