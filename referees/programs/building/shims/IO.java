// Java 25's java.lang.IO, for any JDK.

import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;

final class IO {
    private static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    static void println(Object value) { System.out.println(value); }

    static void println() { System.out.println(); }

    static void print(Object value) {
        System.out.print(value);
        System.out.flush();
    }

    static String readln() {
        try {
            return in.readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}
