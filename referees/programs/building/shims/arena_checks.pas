{ Loaded ahead of a Pascal program under --debug. }
unit arena_checks;
interface
implementation

{ SysUtils turns a failed check into a report with its line. }
uses SysUtils {$ifdef unix}, BaseUnix {$endif};

{$ifdef unix}
const
  RoomToReport = 1 shl 20;
var
  limit: TRLimit;
begin
  { fpc's check of the stack would allow 64 MB at most, and arena allows more. }
  if FpGetRLimit(RLIMIT_STACK, @limit) = 0 then
    StackBottom := Sptr - limit.rlim_cur + RoomToReport;
{$endif}
end.
