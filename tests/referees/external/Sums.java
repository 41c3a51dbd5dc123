import java.util.Scanner;

/** The game of sums.cpp, in the same two protocols. */
public class Sums {
    static final Scanner in = new Scanner(System.in);

    static int digit() {
        String text = in.nextLine();
        return text.matches("[0-9]") ? Integer.parseInt(text) : -99;
    }

    public static void main(String[] words) {
        boolean sdk = words.length > 0;
        in.nextLine();
        int[] sums = new int[Integer.parseInt(in.nextLine().replace("###Start ", ""))];
        if (sdk) in.nextLine();
        for (int round = 0; round < 3; round++)
            for (int seat = 0; seat < sums.length; seat++) {
                if (sums[seat] < 0) continue;
                if (sdk) {
                    in.nextLine();
                    System.out.printf(
                        "[[NEXT_PLAYER_INPUT] 1]%n%d%n[[NEXT_PLAYER_INFO] 3]%n%d%n2%n%d%n",
                        round, seat, round > 0 ? 2000 : 20000);
                    if (!in.nextLine().equals("[[SET_PLAYER_OUTPUT] 2]")) {
                        sums[seat] = -1;
                        continue;
                    }
                } else {
                    System.out.printf("###Input %d%n%d%n###Output %d 2%n", seat, round, seat);
                }
                int said = digit() + digit();
                sums[seat] = said < 0 ? -1 : sums[seat] + said;
                if (said < 0)
                    System.out.printf(sdk ? "[[TOOLTIP] 2]%nno digit%n%d%n" : "###Error %d no digit%n", seat);
            }
        if (sdk) {
            in.nextLine();
            System.out.printf("[[SCORES] %d]%n", sums.length);
            for (int seat = 0; seat < sums.length; seat++) System.out.println(seat + " " + sums[seat]);
        } else {
            String places = "###End";
            for (int sum = 54; sum >= -1; sum--) {
                places += " ";
                for (int seat = 0; seat < sums.length; seat++) if (sums[seat] == sum) places += seat;
            }
            System.out.println(places);
        }
    }
}
