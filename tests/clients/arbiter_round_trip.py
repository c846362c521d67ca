"""Holds `zeka pgn` against python-chess over seeded random games.

Usage: arbiter_round_trip.py ZEKA [GAMES]

python-chess writes the games, with comments, glyphs and variations. zeka converts them to Turkish and back.
python-chess must read the same games from the result, and agree with `check` on each last position and ending,
and on the first ply at which a draw could be claimed.
"""

import collections
import io
import json
import random
import subprocess
import sys

import chess
import chess.pgn

REMARKS = ["Nf3 or Kd1?", "şaşırdı; (Af3)", '"<script>" {', "[%clk 0:01:02]"]
ENDGAMES = [
    "4k3/8/8/3r4/8/8/8/2B1K1N1 w - - 0 1",
    "8/5k2/8/2p5/8/8/1P3K2/6Q1 b - - 20 40",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 60 60",
]


def add_notes(
    rng: random.Random, node: chess.pgn.ChildNode, before: chess.Board
) -> None:
    if rng.random() < 0.03:
        node.nags.add(rng.choice([1, 4, 14, 139]))
    if rng.random() < 0.02:
        branch, board = node.parent, before.copy(stack=False)
        while (moves := list(board.legal_moves)) and rng.random() < 0.8:
            board.push(rng.choice(moves))
            branch = branch.add_variation(board.peek())


def random_game(seed: int) -> tuple[chess.pgn.Game, chess.Board]:
    """A game that stops at its end or at a random length. In some the players like to go back and forth."""
    rng = random.Random(seed)
    board = chess.Board(rng.choice(ENDGAMES) if seed % 4 == 0 else chess.STARTING_FEN)
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=f"Çağrı {seed}", Board=str(seed % 7))
    node: chess.pgn.GameNode = game
    shuffling = rng.choice([0, 0, 0.5, 0.8])
    for _ in range(rng.randrange(1, 300)):
        if board.is_game_over():
            break
        moves = list(board.legal_moves)
        move = rng.choice(moves)
        if len(board.move_stack) > 1 and rng.random() < shuffling:
            back = chess.Move(
                board.move_stack[-2].to_square, board.move_stack[-2].from_square
            )
            move = back if back in moves else move
        remark = rng.choice(REMARKS) if rng.random() < 0.03 else ""
        node = node.add_variation(move, comment=remark)
        add_notes(rng, node, board)
        board.push(move)
    game.headers["Result"] = board.result()
    return game, board


def ending(board: chess.Board) -> str | None:
    tests = {
        "checkmate": board.is_checkmate,
        "stalemate": board.is_stalemate,
        "dead-position": board.is_insufficient_material,
        "fivefold": board.is_fivefold_repetition,
        "seventy-five-moves": board.is_seventyfive_moves,
        "threefold": board.is_repetition,
        "fifty-moves": board.is_fifty_moves,
    }
    return next((name for name, test in tests.items() if test()), None)


def is_first_claim(final: chess.Board, event: str, ply: int) -> bool:
    """Whether the player who makes this ply could claim, and the one before could not."""
    board, answers = final.copy(), []
    for plies in (ply - 1, ply - 2):
        while len(board.move_stack) > plies:
            board.pop()
        answers.append(
            board.can_claim_threefold_repetition()
            if event == "threefold"
            else board.can_claim_fifty_moves()
        )
    return answers == [True, False]


def contents(game: chess.pgn.Game) -> list[object]:
    tags = {name: value for name, value in game.headers.items() if name != "Notation"}
    moves = game.accept(chess.pgn.StringExporter(headers=False, columns=None))
    return [tags, moves.split(), game.errors]


def main() -> int:
    zeka, count = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 2000

    def pgn(text: str, *args: str) -> str:
        command = [zeka, "pgn", *args, "-"]
        return subprocess.run(
            command, input=text, encoding="utf-8", stdout=subprocess.PIPE, check=True
        ).stdout

    games = [random_game(seed) for seed in range(count)]
    original = "".join(f"{game}\n\n" for game, _ in games)
    turkish = pgn(original, "convert", "--to", "tr")
    english = io.StringIO(pgn(turkish, "convert", "--to", "en"))
    reports = [
        json.loads(line) for line in pgn(turkish, "check", "--json").splitlines()
    ]
    failures = 0
    for (game, board), report in zip(games, reports, strict=True):
        again = chess.pgn.read_game(english)
        claims = [
            event
            for event in report["events"]
            if event["event"] in ("threefold", "fifty-moves")
        ]
        checks = {
            "contents": again is not None and contents(again) == contents(game),
            "position": again is not None
            and again.end().board().fen() == board.fen() == report["fen"],
            "ending": report["ending"] == ending(board),
            "claims": all(
                is_first_claim(board, event["event"], event["ply"]) for event in claims
            ),
            "missed claim": bool(claims) or not board.can_claim_draw(),
        }
        if wrong := [name for name, is_right in checks.items() if not is_right]:
            failures += 1
            print(f"game {report['game']} differs in {wrong}: {report}")
    print(
        f"{count - failures} of {count} games agree; endings: {dict(collections.Counter(r['ending'] for r in reports))}"
    )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
