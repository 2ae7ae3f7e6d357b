// A Pig bot. Change decide, and try it with: parlor arena my_bot.cpp
#include <iostream>
#include <string>

// Give "r" to roll again, or "h" to hold.
// mine and theirs are the scores, turn is this turn's total, and target wins.
std::string decide(int mine, int theirs, int turn, int target) {
    if (turn >= 10) {
        return "h";
    }
    return "r";
}

// Leave the rest as it is. It asks decide about each line of input.
int main() {
    int mine, theirs, turn, target;
    while (std::cin >> mine >> theirs >> turn >> target) {
        std::cout << decide(mine, theirs, turn, target) << "\n";
    }
}
