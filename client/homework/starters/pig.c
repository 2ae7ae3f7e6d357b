// A Pig bot. Change decide, and try it with: parlor arena my_bot.c
#include <stdio.h>

// Give "r" to roll again, or "h" to hold.
// mine and theirs are the scores, turn is this turn's total, and target wins.
const char *decide(int mine, int theirs, int turn, int target) {
    if (turn >= 10) {
        return "h";
    }
    return "r";
}

// Leave the rest as it is. It asks decide about each line of input.
int main(void) {
    int mine, theirs, turn, target;
    while (scanf("%d %d %d %d", &mine, &theirs, &turn, &target) == 4) {
        puts(decide(mine, theirs, turn, target));
    }
}
