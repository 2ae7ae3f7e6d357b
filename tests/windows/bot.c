// A Pig bot that holds at 20, and fails unless each of its arguments is a file. Named py.exe, it
// stands in for Python. Its lines end in CRLF, as those of any C program on Windows do.
#include <stdio.h>

int main(int count, char **arguments) {
    for (int at = 1; at < count; at++) {
        if (!fopen(arguments[at], "r")) {
            fprintf(stderr, "There is no file %s\n", arguments[at]);
            return 1;
        }
    }
    int mine, theirs, turn, target;
    while (scanf("%d %d %d %d", &mine, &theirs, &turn, &target) == 4) {
        puts(turn >= 20 ? "h" : "r");
    }
}
