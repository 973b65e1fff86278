"""The three searches of search.cpp, as they are usually written in Python."""

import sys
from functools import cache


def bites(rows: tuple[int, ...]) -> list[tuple[int, int]]:
    return [(i, c) for i, row in enumerate(rows) for c in range(0 if i else 1, row)]


def bitten(rows: tuple[int, ...], i: int, c: int) -> tuple[int, ...]:
    return rows[:i] + tuple(min(row, c) for row in rows[i:])


@cache
def wins_chomp(rows: tuple[int, ...]) -> bool:
    return any(not wins_chomp(bitten(rows, i, c)) for i, c in bites(rows))


@cache
def wins_shared_take(x: int, y: int) -> bool:
    return any(not wins_shared_take(*sorted((x - i, y - x + i))) for i in range(x) if x - i < y)


@cache
def wins_fibonacci_nim(n: int, cap: int) -> bool:
    return any(not wins_fibonacci_nim(n - k, 2 * k) for k in range(1, min(n, cap) + 1))


def count(game: str) -> int:
    if game == "chomp":
        bar = (11,) * 10
        return sum(not wins_chomp(bitten(bar, i, c)) for i, c in bites(bar))
    if game == "shared_take":
        return sum(not wins_shared_take(a, b) for b in range(1, 801) for a in range(1, b + 1))
    return sum(not wins_fibonacci_nim(n, cap) for n in range(1, 2001) for cap in range(1, n + 1))


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    print(count(sys.argv[1]))
