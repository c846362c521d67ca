"""Fits the constants of src/engine/wdl.rs to the PGN of a match of zeka against itself.

Prints them, then the forecast beside what happened, for each band of scores.
"""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn

VALUES = {
    chess.PAWN: 1,
    chess.KNIGHT: 3,
    chess.BISHOP: 3,
    chess.ROOK: 5,
    chess.QUEEN: 9,
}
FULL_MATERIAL = 78
LARGEST_SCORE = 600
BAND = 50
WIN, DRAW, LOSS = range(3)

# The leader's score, the material of both sides, and the leader's result.
Sample = tuple[int, int, int]


def samples(game: chess.pgn.Game) -> Iterator[Sample]:
    for_white = {"1-0": WIN, "1/2-1/2": DRAW, "0-1": LOSS}[game.headers["Result"]]
    board = game.board()
    for node in game.mainline():
        if found := re.match(r"([+-]?\d+\.\d+)/", " ".join(node.comments)):
            score = round(10 * float(found[1])) * 10
            men = sum(
                value * len(board.pieces(role, color))
                for role, value in VALUES.items()
                for color in chess.COLORS
            )
            white_leads = (score >= 0) == (board.turn == chess.WHITE)
            if abs(score) < LARGEST_SCORE:
                yield abs(score), men, for_white if white_leads else LOSS - for_white
        board.push(node.move)


def chances(constants: list[float], score: int, men: int) -> list[float]:
    fullness = min(men / FULL_MATERIAL, 1)
    even_odds, spread = (
        bare + (full - bare) * fullness for bare, full in (constants[:2], constants[2:])
    )
    win, loss = (
        1 / (1 + math.exp((even_odds - lead) / spread)) for lead in (score, -score)
    )
    return [win, 1 - win - loss, loss]


def surprise(constants: list[float], counts: Counter[Sample]) -> float:
    if min(constants) < 10:
        return math.inf
    return -sum(
        count * math.log(max(chances(constants, score, men)[result], 1e-9))
        for (score, men, result), count in counts.items()
    )


def fit(counts: Counter[Sample]) -> list[float]:
    best = [100.0] * 4
    for step in (32, 16, 8, 4, 2, 1):
        while True:
            neighbours = [
                [value + change * (at == index) for at, value in enumerate(best)]
                for index in range(len(best))
                for change in (-step, step)
            ]
            better = min([best, *neighbours], key=lambda tried: surprise(tried, counts))
            if better is best:
                break
            best = better
    return best


def main() -> None:
    counts: Counter[Sample] = Counter()
    with Path(sys.argv[1]).open(encoding="utf-8") as pgn:
        while game := chess.pgn.read_game(pgn):
            counts.update(samples(game))
    constants = fit(counts)
    print(f"EVEN_ODDS {tuple(constants[:2])}, SPREAD {tuple(constants[2:])}")
    for low in range(0, LARGEST_SCORE, BAND):
        forecast, seen = [0.0] * 3, [0] * 3
        for (score, men, result), count in counts.items():
            if low <= score < low + BAND:
                seen[result] += count
                for outcome, chance in enumerate(chances(constants, score, men)):
                    forecast[outcome] += count * chance
        if total := sum(seen):
            shares = [[round(100 * n / total) for n in row] for row in (forecast, seen)]
            print(f"from {low}: forecast {shares[0]}, seen {shares[1]} in {total}")


if __name__ == "__main__":
    main()
