// A TwentyOne bot. Change decide, and try it with: parlor arena --game twentyone cards.cpp
#include <iostream>
#include <string>

// Give "y" for another card, or "n" to stand.
// total is the sum of your cards so far, from 1 to 20.
std::string decide(int total) {
    if (total >= 12) {
        return "n";
    }
    return "y";
}

// Leave the rest as it is. It asks decide about each line of input.
int main() {
    int total;
    while (std::cin >> total) {
        std::cout << decide(total) << "\n";
    }
}
