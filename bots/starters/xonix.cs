// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

using System;

class Bot {
    const int Side = 15;
    static readonly int[] Down = {0, 0, -1, 1}, Right = {-1, 1, 0, 0};
    static readonly int[,] visits = new int[Side, Side];

    static char Choose(string[] board) {
        int at = string.Concat(board).IndexOf('3'), row = at / Side, column = at % Side;
        visits[row, column]++;

        int best = 0, least = 1000;
        for (int step = 0; step < 4; step++) {
            int r = row + Down[step], c = column + Right[step];
            if (r < 0 || r >= Side || c < 0 || c >= Side) continue;
            char cell = board[r][c];
            int cost = cell == '.' ? -1 : visits[r, c];
            if ((cell == '.' || cell == '1') && cost < least) {
                best = step;
                least = cost;
            }
        }
        return "LRUD"[best];
    }

    static void Main() {
        var board = new string[Side];
        while (true) {  // one process plays the whole game
            for (int r = 0; r < Side; r++)
                if ((board[r] = Console.ReadLine()) == null) return;
            char move = Choose(board);
            Console.Error.WriteLine("going " + move);  // stderr is your log
            Console.WriteLine(move);                   // stdout is for moves alone,
            Console.Out.Flush();                       // and each must be flushed
        }
    }
}
