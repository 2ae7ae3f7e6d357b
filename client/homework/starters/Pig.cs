// A Pig bot. Change Decide, and try it with: parlor arena my_bot.cs
using System;

static class Pig {
    // Give "r" to roll again, or "h" to hold.
    // mine and theirs are the scores, turn is this turn's total, and target wins.
    static string Decide(int mine, int theirs, int turn, int target) {
        if (turn >= 10) {
            return "h";
        }
        return "r";
    }

    // Leave the rest as it is. It asks Decide about each line of input.
    static void Main() {
        while (Console.ReadLine() is string line) {
            int[] n = Array.ConvertAll(line.Split(' '), int.Parse);
            Console.WriteLine(Decide(n[0], n[1], n[2], n[3]));
        }
    }
}
