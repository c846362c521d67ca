"""Compares zeka's moves, FENs and results with pyffish's over random games.

Usage: fairy_rules.py ZEKA [GAME...] [--games N] [--variants FILE]. Needs the PyPI package pyffish.
Without games it takes those of FILE that zeka accepts, or else every variant of data and every Chess960 form.
"""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pyffish

MOST_PLIES = 400
# zeka plays these by its own code, whose FENs and draws are those of python-chess. peer_rules.py tests that.
LICHESS = {
    *["chess", "3check", "kingofthehill", "racingkings", "horde", "atomic"],
    *["antichess", "giveaway", "suicide", "crazyhouse"],
}


@dataclass
class Turn:
    """A position as one program sees it."""

    fen: str
    moves: list[str]
    result: str


# A FEN and the moves from it.
Way = tuple[str, list[str]]


class Peer:
    def __init__(self, game: str) -> None:
        self.variant = game.removesuffix("960")
        self.is_960 = self.variant != game
        self.first_player = pyffish.start_fen(self.variant).split()[1]

    def turn(self, way: Way) -> Turn:
        position = (self.variant, *way, self.is_960)
        fen: str = pyffish.get_fen(*position)
        moves = sorted(pyffish.legal_moves(*position))
        # By way of the moves, the peer overlooks a check by a king that hops.
        reached = (self.variant, fen, list[str](), self.is_960)
        value = None if moves else pyffish.game_result(*reached)
        if moves and self.variant not in LICHESS:
            is_over, claimed = pyffish.is_optional_game_end(*position)
            if is_over:
                value = claimed
            elif all(pyffish.has_insufficient_material(*position)):
                value = 0
        if not value:
            return Turn(fen, moves, "none" if value is None else "draw")
        first_wins = (value > 0) == (fen.split()[1] == self.first_player)
        return Turn(fen, moves, "p1win" if first_wins else "p2win")

    def comparable(self, turn: Turn) -> Turn:
        """For zeka's own code: without what the two write otherwise, and without draws that leave moves."""
        if self.variant not in LICHESS:
            return turn
        board, side, rights, *_ = turn.fen.split()
        men, _, pocket = board.partition("[")
        fen = " ".join([men, "".join(sorted(pocket)), side, rights])
        return Turn(fen, turn.moves, "none" if turn.moves else turn.result)


class Zeka:
    def __init__(self, program: str, variants: str | None) -> None:
        self.command = [program, *(["--variants", variants] if variants else [])]

    def run(self, arguments: list[str], lines: list[str]) -> list[str]:
        text = "".join(f"{line}\n" for line in lines)
        command = self.command + arguments
        ran = subprocess.run(
            command, input=text, capture_output=True, text=True, check=True
        )
        return ran.stdout.splitlines()

    def games(self) -> list[str]:
        return [game["id"] for game in json.loads(self.run(["games", "--json"], [])[0])]

    def starts(self, game: str, count: int) -> list[str]:
        lines = self.run(["--game", game], [f"genfens {count} seed 1 book None"])
        return [line.partition("genfens ")[2] for line in lines if "genfens " in line]

    def turns(self, game: str, ways: list[Way], fens: list[str]) -> list[Turn]:
        """The FEN and the result come by way of the moves, and the moves from the peer's FEN."""
        lines = []
        for (start, line), fen in zip(ways, fens, strict=True):
            lines += [f"position fen {start} moves {' '.join(line)}"]
            lines += ["d", "query result", f"position fen {fen}", "go perft 1"]
        turns = []
        for answer in self.run(["ugi", "--game", game], lines):
            words = answer.split()
            if answer.startswith("info string error"):
                raise ValueError(answer)
            if answer.startswith("Fen: "):
                turns.append(Turn(answer.removeprefix("Fen: "), [], ""))
            elif answer.startswith("response "):
                turns[-1].result = words[1]
            elif answer.endswith(": 1") and len(words) == 2:
                turns[-1].moves = sorted([*turns[-1].moves, words[0][:-1]])
        return turns


def random_game(peer: Peer, start: str, rng: random.Random) -> list[tuple[Way, Turn]]:
    way: Way = (start, [])
    game = [(way, peer.turn(way))]
    while game[-1][1].result == "none" and len(game) <= MOST_PLIES:
        way, turn = game[-1]
        # Both programs replay the moves each time, so those that no rule looks back on are left out.
        fen, line = (turn.fen, []) if turn.fen.split()[-2] == "0" else way
        way = (fen, [*line, rng.choice(turn.moves)])
        game.append((way, peer.turn(way)))
    return game


def compare(zeka: Zeka, game: str, games: int) -> bool:
    peer = Peer(game)
    rng = random.Random(game)
    usual = [peer.turn((pyffish.start_fen(peer.variant), [])).fen] * games
    starts = zeka.starts(game, games) if peer.is_960 else usual
    played = [random_game(peer, start, rng) for start in starts]
    ways = [way for one in played for way, _ in one]
    expected = [turn for one in played for _, turn in one]
    try:
        found = zeka.turns(game, ways, [turn.fen for turn in expected])
    except ValueError as refusal:
        print(f"{game}: {refusal}")
        return False
    for (fen, line), ours, theirs in zip(ways, found, expected, strict=True):
        if peer.comparable(ours) != peer.comparable(theirs):
            print(f"{game}: differs in {fen} after {' '.join(line)}")
            for name, turn, other in ("zeka", ours, theirs), ("peer", theirs, ours):
                alone = sorted(set(turn.moves) - set(other.moves))
                print(f"  {name}: {turn.fen}, {turn.result}, alone with {alone}")
            return False
    results = Counter(one[-1][1].result for one in played)
    plies = len(ways) - len(played)
    print(f"{game}: {len(played)} games, {plies} plies agree; {dict(results)}")
    return len(played) == games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zeka")
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--variants")
    args = parser.parse_args()
    zeka = Zeka(args.zeka, args.variants)
    known = set(pyffish.variants())
    if args.variants:
        pyffish.load_variant_config(Path(args.variants).read_text(encoding="utf-8"))
        known = set(pyffish.variants()) - known
    ids = args.ids or [
        game
        for game in zeka.games()
        if game.removesuffix("960") in known and game not in LICHESS
    ]
    agreeing = sum(compare(zeka, game, args.games) for game in ids)
    print(f"{agreeing} of {len(ids)} agree")
    sys.exit(agreeing < len(ids))


if __name__ == "__main__":
    main()
