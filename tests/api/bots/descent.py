"""The `descent` rule as a player would write it, with input() and print()."""

import sys
from itertools import pairwise

points = [[int(word) for word in input().split()] for _ in range(int(input()))]
pad = [a[1] for a, b in pairwise(points) if a[1] == b[1]][-1]
print(f"the pad is at {pad}", file=sys.stderr)
while True:
    _, y, _, v_speed, *_ = (int(word) for word in input().split())
    gentle = int(3 * (1 - (y - pad) / 3000)) if y - pad > 1200 else 3
    print(0, 4 if v_speed <= -40 else gentle)
