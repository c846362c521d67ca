"""The loop that an engine's author would write with python-chess: one-node games, a pair from each line of a book.

Prints the plies played and the seconds that the games took, without the start of Python or of the engines.
"""

import sys
import time
from pathlib import Path

import chess
from chess.engine import Limit, SimpleEngine


def play(fen: str, white: SimpleEngine, black: SimpleEngine) -> int:
    board, game = chess.Board(fen), object()
    # The same endings as zeka's referee; claim_draw=True would also look a move ahead, and is far slower.
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        move = (
            (white if board.turn == chess.WHITE else black)
            .play(board, Limit(nodes=1), game=game)
            .move
        )
        assert move is not None
        board.push(move)
    return len(board.move_stack)


def main() -> None:
    engine, book = sys.argv[1:]
    fens = Path(book).read_text(encoding="utf-8").splitlines()
    with (
        SimpleEngine.popen_uci(engine) as first,
        SimpleEngine.popen_uci(engine) as second,
    ):
        first.ping()
        second.ping()
        started = time.perf_counter()
        plies = sum(play(fen, first, second) + play(fen, second, first) for fen in fens)
        print(plies, time.perf_counter() - started)


if __name__ == "__main__":
    main()
