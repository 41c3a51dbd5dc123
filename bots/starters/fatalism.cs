// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

using System;

class Robot {
    public int X, Y;
    public char Direction;
}

class Solution {
    static void Main() {
        int[] sizes = Array.ConvertAll(Console.ReadLine().Split(' '), int.Parse);
        int width = sizes[0], height = sizes[1], count = sizes[2];
        var maze = new string[height];
        for (int y = 0; y < height; y++) maze[y] = Console.ReadLine();
        var robots = new Robot[count];
        for (int i = 0; i < count; i++) {
            string[] words = Console.ReadLine().Split(' ');
            int x = int.Parse(words[0]) - 1, y = int.Parse(words[1]) - 1;  // column and row, counted from 0
            robots[i] = new Robot { X = x, Y = y, Direction = words[2][0] };
        }

        // Work out the answer here.
        int seconds = 0;
        Console.WriteLine(seconds);
    }
}
