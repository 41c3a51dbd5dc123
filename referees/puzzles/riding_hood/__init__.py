"""Red Riding Hood."""

from arena.messages import translatable
from arena.referees.puzzles.base import Puzzle
from arena.referees.puzzles.riding_hood import cases, explain, input_format, rules

STATEMENT = translatable("""\
Find Red Riding Hood's quickest way through a forest, past a wolf whose route is known.

She starts at the top left of a forest of N rows and M columns, and must reach the bottom right.

- They move in turn, **wolf first**. She must step to a free side neighbour each time: she may
  not wait, but she may walk back and forth to let him pass.
- They may never share a cell: she may not step onto him, nor be where he steps next.
- When his route runs out he stays where he is. It is promised that he doesn't cut her off there.
- On reaching the bottom right he is killed and gone. **Ruling:** this happens on his first
  arrival, or at once if he starts there, and the rest of his route is dropped unchecked.

Print the fewest steps that she needs. **Ruling:** she is done on arrival, whatever his next step.
The answer is `-1` if she cannot get there, also when the goal is blocked, and `0` in a 1×1 forest.

Input: `N M`, each from 1 to 150; then N lines of M characters, `.` for a free cell and `#` for a
blocked one; the wolf's row and column, from 1; and his route of up to 32,000 letters, possibly
none. `L` and `R` lower and raise the column, `U` and `D` the row. **Ruling:** it is an input error
if her first cell is blocked, if the wolf starts on it (except in a 1×1 forest), or if he stands or
walks on a blocked cell or outside the forest.

```
3 5
.....
.#...
...#.
1 2
RRLDRRD
```

The answer is 8.

Use stdin and stdout, or read `INPUT.TXT` and write `OUTPUT.TXT`. Limits: 1 second and, as a
**ruling**, 256 MB.
""")

RIDING_HOOD = Puzzle(
    name="riding-hood",
    statement=STATEMENT,
    parse=input_format.parse,
    write=input_format.write,
    excess=input_format.excess,
    solve=rules.solve,
    explain=explain.explain,
    animation=explain.animation,
    is_fair=cases.is_fair,
    tests=cases.tests,
    draw=cases.draw,
    simpler=cases.simpler,
)
