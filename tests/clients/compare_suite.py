"""Runs an EPD suite through `zeka suite` and through a plain python-chess loop, and compares the two.

Usage: compare_suite.py ZEKA ENGINE SUITE NODES. Needs python-chess.
"""

import json
import re
import subprocess
import sys

import chess
import chess.engine


def by_loop(command: str, suite: str, nodes: int) -> dict[str, object]:
    failed = []
    positions = points = 0
    with (
        chess.engine.SimpleEngine.popen_uci(command) as engine,
        open(suite, errors="replace") as lines,
    ):
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            # Some published lines of analysis are cut short.
            board, operations = chess.Board.from_epd(re.sub(r"\bpv [^;]*;", "", line))
            move = engine.play(board, chess.engine.Limit(nodes=nodes), game=number).move
            best, avoided = operations.get("bm"), operations.get("am")
            positions += 1
            if (isinstance(best, list) and move not in best) or (
                isinstance(avoided, list) and move in avoided
            ):
                failed.append(str(operations.get("id", number)))
            scores = zip(
                str(operations.get("c9", "")).split(),
                str(operations.get("c8", "")).split(),
                strict=False,
            )
            points += max(
                (int(score) for text, score in scores if text == str(move)), default=0
            )
    return {
        "positions": positions,
        "solved": positions - len(failed),
        "points": points,
        "failed": failed,
    }


def main() -> int:
    zeka, command, suite, nodes = sys.argv[1:]
    line = [zeka, "suite", suite, "--engine", command, "--nodes", nodes, "--json"]
    ours = json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)
    theirs = by_loop(command, suite, int(nodes))
    differing = [name for name, value in theirs.items() if ours[name] != value]
    print(
        f"{ours['solved']} of {ours['positions']} solved, {ours['points']} points; differing: {differing or 'nothing'}"
    )
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
