// Red Riding Hood with a table of where she can be, filled afresh for each step.
import java.util.Scanner;

public class HoodTable {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt();
        char[][] forest = new char[n][];
        for (int r = 0; r < n; r++) forest[r] = in.next().toCharArray();
        int wr = in.nextInt(), wc = in.nextInt();
        String route = in.hasNext() ? in.next() : "";
        boolean[][] now = new boolean[n + 2][m + 2], next = new boolean[n + 2][m + 2];
        now[1][1] = true;
        int t = 0;
        for (; !now[n][m]; t++) {
            char move = t < route.length() ? route.charAt(t) : ' ';
            wr += move == 'D' ? 1 : move == 'U' ? -1 : 0;
            wc += move == 'R' ? 1 : move == 'L' ? -1 : 0;
            if (wr == n && wc == m) wr = wc = 0;
            now[wr][wc] = false;
            for (int r = 1; r <= n; r++)
                for (int c = 1; c <= m; c++)
                    next[r][c] = forest[r - 1][c - 1] == '.'
                        && (now[r - 1][c] || now[r + 1][c] || now[r][c - 1] || now[r][c + 1]);
            next[wr][wc] = false;
            boolean[][] spare = now;
            now = next;
            next = spare;
        }
        System.out.println(t);
    }
}
