"""Gives command lines of public scripts to fastchess or cutechess-cli and to zeka, and compares games and results.

Usage: compare_runners.py ZEKA FASTCHESS CUTECHESS_CLI BOOKS SYZYGY. Needs python-chess.
BOOKS is a folder with balanced.epd, chess960.epd and eight-moves.pgn.

The lines keep their scripts' flags. Their engines are zeka at a fixed depth, and they are cut to a few dozen games on
one board, so that every game repeats.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
import chess.pgn
import chess.polyglot

A = "-engine cmd={zeka} name=new depth=4"
B = "-engine cmd={zeka} name=old depth=2 option.Evaluation=handwritten"
C = "-engine cmd={zeka} name=third depth=3"
D = "-engine cmd={zeka} name=fourth depth=3 option.Evaluation=material"
EPD = "file={books}/balanced.epd format=epd"
PGN = "file={books}/eight-moves.pgn"
SPRT = "alpha=0.05 beta=0.05"

FASTCHESS = {
    "OpenBench's worker": "-recover -variant standard -testEnv -concurrency 1 -rounds 8 -games 2 "
    "-resign movecount=3 score=400 -draw movenumber=40 movecount=8 score=10 -tb {syzygy} "
    f"{A} proto=uci tc=8.00+0.08 timemargin=250 option.Hash=8 {B} proto=uci tc=8.00+0.08 timemargin=250 "
    f"-openings {EPD} order=random start=17 -srand 4242 "
    "-pgnout file=g.pgn seldepth=true nodes=true 'match_line=^info string pgncomment .*'",
    "OpenBench's worker, Chess960 without pairs": "-recover -variant fischerandom -testEnv -rounds 6 -games 1 "
    f"{A} proto=uci tc=inf {B} proto=uci tc=inf -openings file={{books}}/chess960.epd format=epd order=sequential start=3 "
    "-pgnout file=g.pgn",
    "fishtest's worker": "-testEnv -recover -repeat -games 2 -rounds 8 -ratinginterval 1 -scoreinterval 1 "
    "-autosaveinterval 0 -report penta=true -pgnout file=g.pgn append=false -crc32 pgn=true -site here "
    "-event 'Batch 3: new vs old' -srand 977 -resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 "
    f"-variant standard -concurrency 1 -openings {EPD} order=random plies=16 start=5 -check-mate-pvs "
    f"{A} tc=10+0.1 dir=. {B} tc=10+0.1 dir=. -each proto=uci option.Threads=1",
    "fastchess's manual": f"{A} {B} -openings {EPD} order=random -srand 1 -each tc=300+5 "
    f"-resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 -sprt elo0=0 elo1=60 {SPRT} -rounds 100000 "
    "-pgnout notation=san nodes=true file=g.pgn",
    "a test of non-regression": f"{A} {C} -each tc=8+0.08 -rounds 10 -repeat -recover "
    f"-openings {PGN} format=pgn order=random -srand 2 -sprt elo0=-10 elo1=0 {SPRT} -pgnout file=g.pgn",
    "early adjudication": f"{C} {A} -each tc=inf/8+0.08 -rounds 12 -openings order=random {EPD} -srand 3 "
    f"-sprt elo0=-5 elo1=0 {SPRT} model=logistic -draw movenumber=5 movecount=3 score=60 "
    "-resign movecount=2 score=150 twosided=true -pgnout file=g.pgn",
    "chess-tuning-tools": f"{A} {B} -each tc=5+0.05 restart=on -openings {PGN} order=random -srand 4 "
    "-draw movenumber=1 movecount=10 score=8 -resign movecount=3 score=550 -rounds 6 -games 2 -repeat -recover "
    f"-output format=cutechess -sprt elo0=0 elo1=10 {SPRT} model=bayesian -pgnout file=g.pgn",
    "no book": f"{A} {B} -each st=5 depth=3 -games 3 -maxmoves 30 -pgnout file=g.pgn notation=lan -epdout file=e.epd",
    "a round robin": f"{A} {B} {C} {D} -each tc=40/60 -rounds 2 -openings {PGN} plies=6 -maxmoves 40 -pgnout file=g.pgn",
    "a gauntlet": f"-tournament gauntlet -seeds 2 {A} {B} {C} {D} -each tc=60 -games 1 -rounds 3 -reverse "
    f"-openings {EPD} -maxmoves 30 -pgnout file=g.pgn",
    "one colour": f"{A} {B} -each tc=60 -noswap -report penta=false -rounds 3 -openings {EPD} -log file=log level=info "
    "-tb {syzygy} -tbpieces 4 -tbadjudicate WIN_LOSS -pgnout file=g.pgn",
}

CUTECHESS = {
    "an SPRT": f"{A} {B} -games 2 -rounds 50000 -pgnout g.pgn -sprt elo0=0 elo1=60 {SPRT} "
    f"-each proto=uci tc=8+0.08 stderr=errors.txt -openings order=random {EPD} -srand 5 -ratinginterval 10",
    "games alone": f"{A} {C} -each proto=uci tc=10+0.8 -games 9 -openings {EPD} order=random -srand 6 -repeat 1 "
    "-pgnout g.pgn",
    "pairs": f"{C} {A} -each proto=uci tc=10+0.8 -games 2 -rounds 8 -repeat 2 -maxmoves 50 -openings {EPD} "
    f"order=sequential start=4 -pgnout g.pgn -ratinginterval 10 -sprt elo0=0 elo1=10 {SPRT}",
    "a policy of rounds": f"-tournament round-robin {A} {B} {C} -each proto=uci tc=40/60+1 "
    f"-draw movenumber=20 movecount=4 score=30 -resign movecount=4 score=500 -openings {PGN} policy=round -repeat "
    "-rounds 2 -games 2 -pgnout g.pgn",
    "stored engines": "-engine conf=dev name=Dev -engine conf=base name=Base -each tc=10+0.1 depth=3 restart=on "
    "timemargin=10 -games 10 -repeat 2 -resultformat wide -recover -wait 20 -maxmoves 200 -ratinginterval 10 "
    f"-variant standard -sprt elo0=0 elo1=10 {SPRT} -event sprt-test -pgnout g.pgn -site UK -tournament round-robin "
    f"-openings {PGN} format=pgn -tb {{syzygy}} -tbpieces 4",
    "a gauntlet": f"-tournament gauntlet -pgnout g.pgn fi {A} {B} {C} -ratinginterval 1 -recover -event SELF_PLAY "
    "-draw movenumber=10 movecount=3 score=40 -resign movecount=2 score=200 twosided=true -resultformat per-color "
    f"-openings order=random policy=round {EPD} -srand 7 -each proto=uci tc=inf -rounds 3",
    "five engines": f"{A} {B} {C} {D} {A.replace('new', 'fifth')} -each proto=uci tc=0/10+0.1 -rounds 2 -reverse "
    f"-openings {EPD} policy=encounter -maxmoves 20 -pgnout g.pgn min -epdout e.epd",
    "a pyramid": f"-tournament pyramid {A} {B} {C} -each proto=uci st=5 -games 3 -repeat -noswap -openings {EPD} "
    "-maxmoves 20 -pgnout g.pgn -outcomeinterval 3",
    "a Polyglot book": f"{A} book=book.bin bookdepth=2 {B} book=book.bin -each proto=uci tc=60 -rounds 2 -pgnout g.pgn",
    "fairymax": f"{B} proto=uci -engine cmd=/usr/games/fairymax name=fairymax proto=xboard depth=2 -each tc=60 "
    f"-openings {EPD} -rounds 2 -maxmoves 1 -pgnout g.pgn",
    "Chess960": f"-variant fischerandom {A} {B} -each proto=uci tc=60 -rounds 4 -repeat "
    "-openings file={books}/chess960.epd format=epd -pgnout g.pgn",
    "crazyhouse": f"-variant crazyhouse {A} {B} -each proto=uci tc=60 -rounds 2 -pgnout g.pgn",
}

FIGURES = re.compile(
    r"^(Started game|Finished game|Score of|Games:|Ptnml|LLR:|SPRT|\.\.\. |Finished match)"
)
NO_SPRT = "SPRT: llr 0 (0.0%), lbound -inf, ubound inf"


def prepare(folder: Path, zeka: str) -> None:
    """Writes an engines.json, and a book whose only line is the Ruy Lopez."""
    option = {
        "name": "Evaluation",
        "type": "combo",
        "choices": ["best", "material"],
        "default": "best",
    }
    stored = [
        {"name": "dev", "command": zeka, "protocol": "uci"},
        {
            "name": "base",
            "command": zeka,
            "protocol": "uci",
            "options": [option | {"value": "material"}],
        },
    ]
    (folder / "engines.json").write_text(json.dumps(stored))
    board = chess.Board()
    entries = []
    for text in ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6"]:
        move = chess.Move.from_uci(text)
        entries.append(
            chess.polyglot.ENTRY_STRUCT.pack(
                chess.polyglot.zobrist_hash(board),
                move.from_square << 6 | move.to_square,
                1,
                0,
            )
        )
        board.push(move)
    (folder / "book.bin").write_bytes(b"".join(sorted(entries)))


def play(
    program: list[str], words: list[str], zeka: str
) -> tuple[list[str], list[str]]:
    """Each game of the PGN, and the distinct lines of figures."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prepare(folder, zeka)
        ran = subprocess.run(
            program + words, cwd=folder, capture_output=True, text=True, check=False
        )
        if ran.returncode != 0:
            return [
                f"exit {ran.returncode}: {ran.stdout[-300:]}{ran.stderr[-300:]}"
            ], []
        games = []
        with open(folder / "g.pgn") as file:
            while game := chess.pgn.read_game(file):
                tags = [
                    game.headers[tag] for tag in ["Round", "White", "Black", "Result"]
                ]
                games.append(
                    " ".join(
                        [
                            *tags,
                            game.board().board_fen(),
                            *map(str, game.mainline_moves()),
                        ]
                    )
                )
        # The share of pairs that were a win and a loss is `nan` or `inf` to fastchess where zeka counts on.
        lines = [
            line.split(", WL/DD")[0]
            for line in ran.stdout.splitlines()
            if FIGURES.match(line) and line != NO_SPRT
        ]
        return games, sorted(set(lines))


def main() -> int:
    zeka, fastchess, cutechess, books, syzygy = map(os.path.abspath, sys.argv[1:])
    failures = 0
    for program, lines in [(fastchess, FASTCHESS), (cutechess, CUTECHESS)]:
        for title, line in lines.items():
            words = [
                word.format(zeka=zeka, books=books, syzygy=syzygy)
                for word in shlex.split(line)
            ]
            theirs, ours = (
                play([program], words, zeka),
                play([zeka, "match"], words, zeka),
            )
            print(
                f"{Path(program).name}, {title}: {len(ours[0])} games, {'the same' if ours == theirs else 'DIFFERENT'}"
            )
            for their_part, our_part in zip(theirs, ours, strict=True):
                for mark, one, other in [
                    ("-", their_part, our_part),
                    ("+", our_part, their_part),
                ]:
                    print(
                        *[
                            f"  {mark} {text[:300]}\n"
                            for text in one
                            if text not in other
                        ][:3],
                        sep="",
                        end="",
                    )
            failures += ours != theirs or not ours[1]
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
