import java.lang.management.ManagementFactory;
import java.util.Scanner;

/** A Xonix bot that computes for SHARE of its allowance on every move. */
public class Thinker {
    static final double SHARE = 0.5;

    public static void main(String[] arguments) {
        var threads = ManagementFactory.getThreadMXBean();
        var input = new Scanner(System.in);
        double nanoseconds = SHARE * Long.parseLong(System.getenv("ARENA_MOVE_MS")) * 1e6;
        for (int line = 1; input.hasNextLine(); line++) {
            input.nextLine();
            if (line % 15 != 0) continue;
            double until = threads.getCurrentThreadCpuTime() + nanoseconds;
            while (threads.getCurrentThreadCpuTime() < until) {}
            System.out.println("D");
        }
    }
}
