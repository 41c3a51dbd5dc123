// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

using System;

class Bot {
    static readonly int[] Down = {0, 0, -1, 1}, Right = {-1, 1, 0, 0};

    static char Choose(string[] board, char me) {
        int rows = board.Length, columns = board[0].Length;
        int at = string.Concat(board).IndexOf(me), row = at / columns, column = at % columns;
        for (int step = 0; step < 4; step++) {
            int r = row + Down[step], c = column + Right[step];
            if (r >= 0 && r < rows && c >= 0 && c < columns && board[r][c] == '.')
                return "LRUD"[step];
        }
        return 'S';  // stay
    }

    static void Main() {
        for (string size = Console.ReadLine(); size != null; size = Console.ReadLine()) {
            char me = Console.ReadLine()[0];
            var board = new string[int.Parse(size.Split(' ')[0])];
            for (int r = 0; r < board.Length; r++) board[r] = Console.ReadLine();
            char move = Choose(board, me);
            Console.Error.WriteLine("going " + move);  // stderr is your log
            Console.WriteLine(move);                   // stdout is for moves alone,
            Console.Out.Flush();                       // and each must be flushed
        }
    }
}
