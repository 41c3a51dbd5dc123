// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

import java.util.Scanner;

class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt(), columns = in.nextInt();
        String[] forest = new String[rows];
        for (int r = 0; r < rows; r++) forest[r] = in.next();
        int wolfRow = in.nextInt() - 1, wolfColumn = in.nextInt() - 1;  // row and column, counted from 0
        String route = in.hasNext() ? in.next() : "";

        // Work out the answer here.
        int steps = 0;
        System.out.println(steps);
    }
}
