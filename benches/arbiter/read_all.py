"""Reads every game of a PGN file with python-chess, and prints their number."""

import sys

import chess.pgn

with open(sys.argv[1], encoding="utf-8") as file:
    games = 0
    while chess.pgn.read_game(file) is not None:
        games += 1
print(games)
