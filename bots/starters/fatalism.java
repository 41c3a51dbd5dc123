// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

import java.util.Scanner;

class Solution {
    static class Robot {
        int x, y;
        char direction;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int width = in.nextInt(), height = in.nextInt(), count = in.nextInt();
        String[] maze = new String[height];
        for (int y = 0; y < height; y++) maze[y] = in.next();
        Robot[] robots = new Robot[count];
        for (int i = 0; i < count; i++) {
            robots[i] = new Robot();
            robots[i].x = in.nextInt() - 1;  // column and row, counted from 0
            robots[i].y = in.nextInt() - 1;
            robots[i].direction = in.next().charAt(0);
        }

        // Work out the answer here.
        int seconds = 0;
        System.out.println(seconds);
    }
}
