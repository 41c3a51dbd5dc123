// A start on any problem. It reads every word of stdin, and prints how many there are.
// If the statement names files for the input and the output, use those instead.

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<String> words = new ArrayList<>();
        while (in.hasNext()) words.add(in.next());

        // Work out the answer here.
        System.out.println(words.size());
    }
}
