"""What a terminal shows: boards, tables, reports and the viewer."""
