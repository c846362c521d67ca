"""Has one engine mate another's bare king from random positions.

It exits with 1 unless every game ends in mate inside fifty moves.
"""

import argparse
import random
import sys

import chess
import chess.engine

ENDINGS = ("Q", "R", "BN")


def random_win(men: str, rng: random.Random) -> chess.Board:
    """White is to move, and the bare king is next to no piece, so none is lost."""
    while True:
        board = chess.Board(None)
        squares = rng.sample(chess.SQUARES, len(men) + 2)
        for square, symbol in zip(squares, "kK" + men, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and not (
            board.attacks_mask(squares[0]) & board.occupied_co[chess.WHITE]
        ):
            return board


def moves_to_mate(
    board: chess.Board,
    engines: dict[chess.Color, chess.engine.SimpleEngine],
    limit: chess.engine.Limit,
) -> int | None:
    game = object()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        move = engines[board.turn].play(board, limit, game=game).move
        if move is None:
            return None
        board.push(move)
    return board.fullmove_number if board.is_checkmate() else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attacker")
    parser.add_argument("defender")
    parser.add_argument("--games", type=int, default=20, help="of each ending")
    parser.add_argument("--seconds", type=float, default=0.1, help="for each move")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    limit = chess.engine.Limit(time=arguments.seconds)
    failures = 0
    with (
        chess.engine.SimpleEngine.popen_uci(arguments.attacker) as attacker,
        chess.engine.SimpleEngine.popen_uci(arguments.defender) as defender,
    ):
        engines = {chess.WHITE: attacker, chess.BLACK: defender}
        for men in ENDINGS:
            lengths: list[int] = []
            for _ in range(arguments.games):
                board = random_win(men, rng)
                length = moves_to_mate(board, engines, limit)
                if length is None:
                    failures += 1
                    print(f"no mate from {board.root().fen()}")
                else:
                    lengths.append(length)
            print(
                f"K{men}: {len(lengths)} of {arguments.games} mated, "
                f"in {max(lengths, default=0)} moves at most"
            )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
