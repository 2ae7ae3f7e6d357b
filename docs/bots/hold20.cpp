// A Pig bot that holds at 20. Try it: g++ hold20.cpp -o bot && parlor arena ./bot perfect
#include <cstdio>

int main() {
    int mine, theirs, turn, target;
    while (std::scanf("%d %d %d %d", &mine, &theirs, &turn, &target) == 4) {
        std::puts(turn >= 20 ? "h" : "r");
    }
}
