// A TwentyOne bot. Change Decide, and try it with: parlor arena --game twentyone cards.cs
using System;

static class TwentyOne {
    // Give "y" for another card, or "n" to stand.
    // total is the sum of your cards so far, from 1 to 20.
    static string Decide(int total) {
        if (total >= 12) {
            return "n";
        }
        return "y";
    }

    // Leave the rest as it is. It asks Decide about each line of input.
    static void Main() {
        while (Console.ReadLine() is string line) {
            int[] n = Array.ConvertAll(line.Split(' '), int.Parse);
            Console.WriteLine(Decide(n[0]));
        }
    }
}
