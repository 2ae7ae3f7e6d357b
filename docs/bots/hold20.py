"""A Pig bot that holds at 20. Try it: parlor arena 'python3 hold20.py' perfect"""

import sys


def holds(mine: int, theirs: int, turn: int, target: int) -> bool:
    return turn >= 20


for line in sys.stdin:
    print("h" if holds(*map(int, line.split())) else "r")
