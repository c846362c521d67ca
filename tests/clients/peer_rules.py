"""Compares zeka's moves and endings with other programs' over random games.

Usage: peer_rules.py ZEKA [GAME...] [--games N]. Needs the PyPI packages open-spiel, pydraughts and chess.
"""

import argparse
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, Protocol

import chess.variant
import draughts  # type: ignore[import-untyped]
import pyspiel  # type: ignore[import-not-found]

RESULTS = {1: "p1win", 0: "draw", -1: "p2win"}
# OpenSpiel numbers the points of nine men's morris in reading order.
MORRIS_RANKS = ["adg", "bdf", "cde", "abcefg", "cde", "bdf", "adg"]
MORRIS_POINTS = [
    f"{file}{7 - row}" for row, files in enumerate(MORRIS_RANKS) for file in files
]
MOST_DRAUGHTS_PLIES = 300


class Peer(Protocol):
    """One game in another program, with moves spelled as zeka spells them."""

    def moves(self) -> set[str]: ...

    def play(self, move: str) -> None: ...

    def result(self) -> str | None:
        """The result that the board decides, once there is no move."""

    def is_cut_off(self) -> bool:
        """Whether the game has reached a limit on its length, which is not one of the rules."""


class Othello:
    def __init__(self) -> None:
        self.state = pyspiel.load_game("othello").new_initial_state()

    def children(self) -> dict[str, Any]:
        state = self.state
        return {
            state.action_to_string(a).replace("pass", "0000"): state.child(a)
            for a in state.legal_actions()
        }

    def moves(self) -> set[str]:
        self.next_states = self.children()
        return set(self.next_states)

    def play(self, move: str) -> None:
        self.state = self.next_states[move]

    def result(self) -> str | None:
        return RESULTS[int(self.state.returns()[0])]

    def is_cut_off(self) -> bool:
        return False


class Morris(Othello):
    def __init__(self) -> None:
        self.state = pyspiel.load_game("nine_mens_morris").new_initial_state()

    def children(self) -> dict[str, Any]:
        """OpenSpiel makes a removal a second action of the same player."""
        found: dict[str, Any] = {}
        for action in self.state.legal_actions():
            words = self.state.action_to_string(action).split()
            move = "".join(MORRIS_POINTS[int(word)] for word in words if word.isdigit())
            child = self.state.child(action)
            if child.current_player() == self.state.current_player():
                found |= {
                    f"{move}x{MORRIS_POINTS[victim]}": child.child(victim)
                    for victim in child.legal_actions()
                }
            else:
                found[move] = child
        return found

    def is_cut_off(self) -> bool:
        return (
            len(self.state.history())
            >= int(self.state.get_game().max_game_length()) - 16
        )


class Draughts:
    def __init__(self) -> None:
        self.board = draughts.Board()

    def moves(self) -> set[str]:
        self.legal = {}
        for move in self.board.legal_moves():
            squares = [move.steps_move[0], move.steps_move[-1], *sorted(move.captures)]
            self.legal[("x" if move.captures else "-").join(map(str, squares))] = move
        return set(self.legal)

    def play(self, move: str) -> None:
        self.board.push(self.legal[move])

    def result(self) -> str | None:
        return {draughts.WHITE: "p1win", draughts.BLACK: "p2win"}.get(
            self.board.winner()
        )

    def is_cut_off(self) -> bool:
        return len(self.board.move_stack) >= MOST_DRAUGHTS_PLIES


class ChessVariant:
    def __init__(self, name: str) -> None:
        self.board = chess.variant.find_variant(name)()

    def moves(self) -> set[str]:
        return {move.uci() for move in self.board.legal_moves}

    def play(self, move: str) -> None:
        self.board.push_uci(move)

    def result(self) -> str | None:
        return {"1-0": "p1win", "0-1": "p2win", "1/2-1/2": "draw"}.get(
            self.board.result()
        )

    def is_cut_off(self) -> bool:
        return self.board.is_fifty_moves() or self.board.is_repetition()


PEERS: dict[str, Callable[[], Peer]] = {
    "othello": Othello,
    "nine-mens-morris": Morris,
    "international-draughts": Draughts,
    "giveaway": lambda: ChessVariant("giveaway"),
    "suicide": lambda: ChessVariant("suicide"),
}


class Zeka:
    def __init__(self, program: str, game: str) -> None:
        command = [program, "ugi", "--game", game]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, commands: str, last: str) -> list[str]:
        """The answer, up to the line that begins with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if "error" in line:
                break
            if line.startswith(last):
                return lines
        sys.exit(f"zeka answered {lines} to {commands}")

    def moves(self, played: list[str]) -> set[str]:
        lines = self.ask(
            f"position startpos moves {' '.join(played)}\ngo perft 1", "Nodes searched"
        )
        return {line.split(":")[0] for line in lines[:-1] if line.endswith(": 1")}

    def result(self) -> str:
        return self.ask("query result", "response")[-1].split()[1]


def compare_game(zeka: Zeka, peer: Peer, seed: int, tally: Counter[str]) -> None:
    chance = random.Random(seed)
    played: list[str] = []
    while not peer.is_cut_off():
        ours, theirs = zeka.moves(played), peer.moves()
        if ours != theirs:
            sys.exit(
                f"after {' '.join(played)}: only zeka has {ours - theirs}, only its peer {theirs - ours}"
            )
        tally["positions"] += 1
        if not ours:
            if zeka.result() != peer.result():
                sys.exit(
                    f"after {' '.join(played)}: zeka says {zeka.result()}, its peer {peer.result()}"
                )
            tally["endings"] += 1
            return
        played.append(chance.choice(sorted(ours)))
        peer.play(played[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zeka")
    parser.add_argument("ids", nargs="*", metavar="GAME", default=list(PEERS))
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    for game in arguments.ids:
        zeka, tally = Zeka(arguments.zeka, game), Counter[str]()
        for seed in range(arguments.games):
            compare_game(zeka, PEERS[game](), seed, tally)
        zeka.process.communicate("quit\n")
        print(
            f"{game}: {arguments.games} games agree, in {tally['positions']} positions and {tally['endings']} endings"
        )
        if not tally["endings"]:
            sys.exit("no game reached an ending")


if __name__ == "__main__":
    main()
