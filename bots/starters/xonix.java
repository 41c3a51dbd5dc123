// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

class Bot {
    static final int SIDE = 15;
    static final int[] DOWN = {0, 0, -1, 1}, RIGHT = {-1, 1, 0, 0};
    static final int[][] visits = new int[SIDE][SIDE];

    static char choose(String[] board) {
        int at = String.join("", board).indexOf('3'), row = at / SIDE, column = at % SIDE;
        visits[row][column]++;

        int best = 0, least = 1000;
        for (int step = 0; step < 4; step++) {
            int r = row + DOWN[step], c = column + RIGHT[step];
            if (r < 0 || r >= SIDE || c < 0 || c >= SIDE) continue;
            char cell = board[r].charAt(c);
            int cost = cell == '.' ? -1 : visits[r][c];
            if ((cell == '.' || cell == '1') && cost < least) {
                best = step;
                least = cost;
            }
        }
        return "LRUD".charAt(best);
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] board = new String[SIDE];
        while (true) {  // one process plays the whole game
            for (int r = 0; r < SIDE; r++)
                if ((board[r] = in.readLine()) == null) return;
            char move = choose(board);
            System.err.println("going " + move);  // stderr is your log
            System.out.println(move);             // stdout is for moves alone,
            System.out.flush();                   // and each must be flushed
        }
    }
}
