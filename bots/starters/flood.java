// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

class Bot {
    static final int[] DOWN = {0, 0, -1, 1}, RIGHT = {-1, 1, 0, 0};

    static char choose(String[] board, String me) {
        int rows = board.length, columns = board[0].length();
        int at = String.join("", board).indexOf(me), row = at / columns, column = at % columns;
        for (int step = 0; step < 4; step++) {
            int r = row + DOWN[step], c = column + RIGHT[step];
            if (r >= 0 && r < rows && c >= 0 && c < columns && board[r].charAt(c) == '.')
                return "LRUD".charAt(step);
        }
        return 'S';  // stay
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String size = in.readLine(); size != null; size = in.readLine()) {
            String me = in.readLine();
            String[] board = new String[Integer.parseInt(size.split(" ")[0])];
            for (int r = 0; r < board.length; r++) board[r] = in.readLine();
            char move = choose(board, me);
            System.err.println("going " + move);  // stderr is your log
            System.out.println(move);             // stdout is for moves alone,
            System.out.flush();                   // and each must be flushed
        }
    }
}
