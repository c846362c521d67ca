"""Plays a `zeka match`, then has python-chess replay its PGN to the same results and score.

python tests/clients/replay_match.py ZEKA ENGINE_A ENGINE_B [FLAGS OF ZEKA MATCH]
"""

import json
import math
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn

WHITE_HALF_POINTS = {"1-0": 2, "1/2-1/2": 1, "0-1": 0}


def require(condition: bool, complaint: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {complaint}")


def read_games(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            yield game


def result_on_board(board: chess.Board) -> str | None:
    """The result once the game is over. The referee claims every draw as soon as it stands on the board."""
    if outcome := board.outcome():
        return outcome.result()
    return "1/2-1/2" if board.is_fifty_moves() or board.is_repetition() else None


def replay(game: chess.pgn.Game) -> str:
    """The result that the moves and the manner of the ending give."""
    name, termination = (
        f"game {game.headers['GameNumber']}",
        game.headers["Termination"],
    )
    require(not game.errors, f"{name}: {game.errors}")
    board = game.board()
    for move in game.mainline_moves():
        require(
            result_on_board(board) is None,
            f"{name} goes on after its end, at {board.fen()}",
        )
        board.push(move)
    require(
        str(len(board.move_stack)) == game.headers["PlyCount"],
        f"{name} has another length than its tag",
    )
    result = result_on_board(board)
    if termination == "time forfeit" and result is None:
        loss = "0-1" if board.turn == chess.WHITE else "1-0"
        return "1/2-1/2" if board.has_insufficient_material(not board.turn) else loss
    require(termination == "normal", f"{name} ended by '{termination}'")
    return result or "*"


def check(games: list[chess.pgn.Game], summary: dict[str, object]) -> None:
    pairs: dict[str, list[int]] = defaultdict(list)
    for game in games:
        result, tags = replay(game), game.headers
        require(
            result == tags["Result"],
            f"game {tags['GameNumber']} replays to {result}, not {tags['Result']}",
        )
        white = WHITE_HALF_POINTS[result]
        pairs[tags["Round"]].append(
            white if tags["White"] == summary["name"] else 2 - white
        )
    require(all(len(pair) == 2 for pair in pairs.values()), "a pair is not whole")
    singles = Counter(half_points for pair in pairs.values() for half_points in pair)
    totals = Counter(sum(pair) for pair in pairs.values())
    replayed = {
        "games": len(games),
        "wins": singles[2],
        "losses": singles[0],
        "draws": singles[1],
        "pentanomial": [totals[total] for total in range(5)],
    }
    for key, value in replayed.items():
        require(
            summary[key] == value,
            f"{key}: the summary has {summary[key]}, the replay {value}",
        )
    score = (singles[2] + singles[1] / 2) / len(games)
    if 0.001 < score < 0.999:
        elo, stated = -400 * math.log10(1 / score - 1), summary["elo"]
        require(
            isinstance(stated, float) and abs(stated - elo) < 0.01,
            f"the Elo is {elo}, not {stated}",
        )
    endings = dict(Counter(game.headers["Termination"] for game in games))
    print(f"python-chess {chess.__version__} agrees: {replayed}, endings {endings}")


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    zeka, *arguments = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        pgn, summary = Path(folder, "games.pgn"), Path(folder, "summary.json")
        command = [
            zeka,
            "match",
            *arguments,
            "-pgnout",
            str(pgn),
            "-json",
            str(summary),
        ]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        check(list(read_games(pgn)), json.loads(summary.read_text(encoding="utf-8")))


if __name__ == "__main__":
    main()
