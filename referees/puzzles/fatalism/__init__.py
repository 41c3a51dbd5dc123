"""Fatalism."""

from arena.messages import translatable
from arena.referees.puzzles.base import Puzzle
from arena.referees.puzzles.fatalism import cases, explain, input_format, rules

STATEMENT = translatable("""\
Count the seconds until a maze of laser robots is empty.

Robots stand in a walled maze, m columns wide and n rows high. Each faces one way, moves one cell
a second, and shines a laser ahead as far as the nearest wall. Each second, in this order:

1. All robots move. Those now in a wall or outside the maze explode.
2. Robots that share a cell all explode.
3. All remaining robots fire at once. Beams pass through robots, and a robot that is hit still
   fires in that second. Robots lost in steps 1 and 2 neither fire nor block.

Print the number of seconds until no robot is left.

Input: `m n k`, each from 1 to 100, **width first**; then n lines of m characters, `X` for a wall
and `.` for a free cell; then k lines `x y Z`: a robot's column and row, from 1, and its direction.
`L` and `R` lower and raise the column, `U` and `D` the row. At the start the robots are on
distinct free cells, and none is in another's beam.

```
4 3 2
....
....
.X..
1 2 R
3 1 D
```

The answer is 4: the first robot shoots the second at once, and then walks out of the maze.

Read `INPUT.TXT` and write `OUTPUT.TXT`, or use stdin and stdout. Limits: 1 second and 256 MB.
**Ruling:** the original, problem 881 on acmp.ru, allows 16 MB, which rules out Java and Node.
""")

FATALISM = Puzzle(
    name="fatalism",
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
