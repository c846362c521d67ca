"""Checks an engine that has no tables against the Syzygy tables of four men.

It exits with 1 unless 95 % of the drawn positions score under a pawn, and a queen
beats a rook every time.
"""

import argparse
import random
import sys

import chess
import chess.engine
import chess.syzygy
from mate_bare_king import moves_to_mate

DRAW, WIN = 0, 2
PAWN = 100


def random_position(
    men: str | None, value: int, tables: chess.syzygy.Tablebase, rng: random.Random
) -> chess.Board:
    """White is to move, with this value. Without `men`, any two join the kings."""
    while True:
        symbols = "Kk" + (men or "".join(rng.choices("PNBRQpnbrq", k=2)))
        board = chess.Board(None)
        for square, symbol in zip(rng.sample(chess.SQUARES, 4), symbols, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        is_playable = board.is_valid() and not board.is_game_over()
        if is_playable and tables.probe_wdl(board) == value:
            return board


def is_seen_drawn(
    board: chess.Board, engine: chess.engine.SimpleEngine, nodes: int
) -> bool:
    found = engine.analyse(board, chess.engine.Limit(nodes=nodes), game=object())
    centipawns = found["score"].relative.score()
    return centipawns is not None and abs(centipawns) < PAWN


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("defender", help="plays the rook, with the tables")
    parser.add_argument("syzygy", help="the folder of the tables")
    parser.add_argument("--draws", type=int, default=500)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--nodes", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    with (
        chess.syzygy.open_tablebase(arguments.syzygy) as tables,
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine,
        chess.engine.SimpleEngine.popen_uci(arguments.defender) as defender,
    ):
        seen = 0
        for _ in range(arguments.draws):
            board = random_position(None, DRAW, tables, rng)
            if is_seen_drawn(board, engine, arguments.nodes):
                seen += 1
            else:
                print(f"no draw seen in {board.fen()}")
        print(f"{seen} of {arguments.draws} draws score under a pawn")

        defender.configure({"SyzygyPath": arguments.syzygy})
        players = {chess.WHITE: engine, chess.BLACK: defender}
        limit = chess.engine.Limit(nodes=arguments.nodes)
        wins = 0
        for _ in range(arguments.games):
            board = random_position("Qr", WIN, tables, rng)
            if moves_to_mate(board, players, limit) is None:
                print(f"no mate from {board.root().fen()}")
            else:
                wins += 1
        print(f"queen against rook: {wins} of {arguments.games} mated")
    return int(100 * seen < 95 * arguments.draws or wins < arguments.games)


if __name__ == "__main__":
    sys.exit(main())
