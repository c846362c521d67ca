"""Plays zeka against a random mover through pydraughts' Hub client, a whole game under each kind of limit.

Usage: hub_game.py ZEKA. Needs the PyPI package pydraughts.
"""

import logging
import random
import sys

import draughts  # type: ignore[import-untyped]
from draughts.engine import HubEngine, Limit  # type: ignore[import-untyped]

LIMITS: list[dict[str, float]] = [
    {"movetime": 0.02},
    {"time": 0.5, "inc": 0.01},
    {"depth": 6},
    {"nodes": 20_000},
]


class Complaints(logging.Handler):
    """pydraughts only logs an answer that it did not expect."""

    def emit(self, record: logging.LogRecord) -> None:
        sys.exit(record.getMessage())


def play_game(engine: HubEngine, number: int) -> None:
    board, chance = draughts.Board(), random.Random(number)
    side = [draughts.WHITE, draughts.BLACK][number % 2]
    engine.send("new-game")
    engine.ping()
    while not board.is_over():
        if board.turn == side:
            answer = engine.play(board, Limit(**LIMITS[number]), ponder=False)
            if not {"depth", "score", "nodes", "pv"} <= answer.info.keys():
                sys.exit(f"the search reported only {answer.info}")
            board.push(answer.move)
        else:
            board.push(chance.choice(board.legal_moves()))
    if board.winner() != side:
        sys.exit(f"zeka did not win with {LIMITS[number]}: {board.fen}")
    print(f"{LIMITS[number]}: zeka won in {len(board.move_stack)} plies")


def main() -> None:
    logging.getLogger("pydraughts").addHandler(Complaints(logging.WARNING))
    engine = HubEngine([sys.argv[1], "hub"])
    engine.configure({"variant": "normal", "hash": "4"})
    engine.init()
    for number in range(len(LIMITS)):
        play_game(engine, number)
    engine.quit()
    engine.p.communicate(timeout=10)
    sys.exit(engine.p.returncode)


if __name__ == "__main__":
    main()
