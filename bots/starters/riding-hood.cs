// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

using System;

class Solution {
    static int[] ReadNumbers() {
        return Array.ConvertAll(Console.ReadLine().Split(' '), int.Parse);
    }

    static void Main() {
        int[] size = ReadNumbers();
        int rows = size[0], columns = size[1];
        var forest = new string[rows];
        for (int r = 0; r < rows; r++) forest[r] = Console.ReadLine();
        int[] wolf = ReadNumbers();
        int wolfRow = wolf[0] - 1, wolfColumn = wolf[1] - 1;  // row and column, counted from 0
        string route = Console.ReadLine() ?? "";

        // Work out the answer here.
        int steps = 0;
        Console.WriteLine(steps);
    }
}
