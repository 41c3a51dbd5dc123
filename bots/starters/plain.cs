// A start on any problem. It reads every word of stdin, and prints how many there are.
// If the statement names files for the input and the output, use those instead.

using System;

class Solution {
    static void Main() {
        string text = Console.In.ReadToEnd();
        string[] words = text.Split(new char[0], StringSplitOptions.RemoveEmptyEntries);

        // Work out the answer here.
        Console.WriteLine(words.Length);
    }
}
