// A TwentyOne bot. Change decide, and try it with: parlor arena --game twentyone cards.java
import java.util.Scanner;

class TwentyOne {
    // Give "y" for another card, or "n" to stand.
    // total is the sum of your cards so far, from 1 to 20.
    static String decide(int total) {
        if (total >= 12) {
            return "n";
        }
        return "y";
    }

    // Leave the rest as it is. It asks decide about each line of input.
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) {
            System.out.println(decide(in.nextInt()));
        }
    }
}
