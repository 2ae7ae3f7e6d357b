"""A TwentyOne bot. Change decide, and try it with: parlor arena --game twentyone cards.py"""

import sys


def decide(total: int) -> str:
    # Give "y" for another card, or "n" to stand.
    # total is the sum of your cards so far, from 1 to 20.
    if total >= 12:
        return "n"
    return "y"


# Leave the rest as it is. It asks decide about each line of input.
for line in sys.stdin:
    total = int(line)
    print(decide(total))
