"""A script as a student would write it. The environment may ask for a fault."""

import os
import sys

import bestmove


class Chomp(bestmove.Game):
    """Bite off a corner, and leave the poison to the other player."""

    def __init__(self, rows=3, columns=4):
        self.bar = (columns,) * rows

    def start(self):
        return self.bar

    def moves(self, rows):
        return [(r, c) for r, length in enumerate(rows) for c in range(length) if r or c]

    def play(self, rows, bite):
        return rows[: bite[0]] + tuple(min(it, bite[1]) for it in rows[bite[0] :])

    def final_score(self, rows):
        return -1

    def board(self, rows):
        return [[c < length for c in range(self.bar[0])] for length in rows]


class Faulty(Chomp):
    """Only a search meets its fault."""

    def bounds(self, rows):
        if rows == (4, 4, 3):
            raise ZeroDivisionError("mine")


class Endless(Chomp):
    def moves(self, rows):
        if rows[0] == 2000:
            print("searching", file=sys.stderr, flush=True)
        return [(0, 1), (0, 2)]

    def play(self, rows, bite):
        return rows[0] + 1, rows[1] * bite[1] % 1009

    board = None


class Telling(Chomp):
    def moves(self, rows):
        if rows == (2, 1, 0):
            print("asked", file=sys.stderr, flush=True)
        return super().moves(rows)


if __name__ == "__main__":
    bestmove.main(globals()[os.environ.get("GAME", "Chomp")]())
