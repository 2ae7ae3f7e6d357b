// A TwentyOne bot. Change decide, and try it with: parlor arena --game twentyone cards.c
#include <stdio.h>

// Give "y" for another card, or "n" to stand.
// total is the sum of your cards so far, from 1 to 20.
const char *decide(int total) {
    if (total >= 12) {
        return "n";
    }
    return "y";
}

// Leave the rest as it is. It asks decide about each line of input.
int main(void) {
    int total;
    while (scanf("%d", &total) == 1) {
        puts(decide(total));
    }
}
