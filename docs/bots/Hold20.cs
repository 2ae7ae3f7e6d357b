// A Pig bot that holds at 20. Try it: mcs Hold20.cs && parlor arena 'mono Hold20.exe' perfect
using System;

static class Hold20
{
    static bool Holds(int mine, int theirs, int turn, int target) => turn >= 20;

    static void Main()
    {
        while (Console.ReadLine() is string line)
        {
            int[] n = Array.ConvertAll(line.Split(' '), int.Parse);
            Console.WriteLine(Holds(n[0], n[1], n[2], n[3]) ? "h" : "r");
        }
    }
}
