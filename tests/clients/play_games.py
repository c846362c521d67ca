"""Plays clocked games with python-chess as the client and the referee.

It prints the first engine's score, and exits with 1 if that engine crashed, hung, lost on time
or played an illegal move.
"""

import argparse
import asyncio
import math
import random
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.variant

RANDOM_PLIES = 2
# An engine that is this late has hung.
GRACE_SECONDS = 5.0


@dataclass
class Entrant:
    command: str
    options: dict[str, str]
    process: chess.engine.UciProtocol | None = None

    async def running(self) -> chess.engine.UciProtocol:
        if self.process is None:
            _, self.process = await chess.engine.popen_uci(self.command)
            await self.process.configure(self.options)
        await self.process.ping()
        return self.process

    async def dismiss(self) -> None:
        if self.process is not None and self.process.transport is not None:
            self.process.transport.close()
            await self.process.returncode
        self.process = None


def parse_entrant(text: str) -> Entrant:
    command, *options = text.split(",")
    return Entrant(command, dict(option.split("=", 1) for option in options))


def choose_opening(arguments: argparse.Namespace, rng: random.Random) -> chess.Board:
    if arguments.variant == "chess960":
        return chess.Board.from_chess960_pos(rng.randrange(960))
    board = chess.variant.find_variant(arguments.variant)()
    if arguments.book:
        lines = arguments.book.read_text().splitlines()
        line = rng.choice([line for line in lines if not line.startswith("#")])
        board.set_fen(" ".join(line.split()[:4]))
    else:
        for _ in range(RANDOM_PLIES):
            board.push(rng.choice(list(board.legal_moves)))
    return board


async def play(
    board: chess.Board,
    players: dict[chess.Color, Entrant],
    arguments: argparse.Namespace,
) -> tuple[chess.Color | None, str | None]:
    """Returns the winner, and the loser's fault if one ended the game."""
    engines = {color: await player.running() for color, player in players.items()}
    clocks = dict.fromkeys(chess.COLORS, arguments.seconds)
    increment, game = arguments.increment, object()
    while not (
        board.is_game_over()
        or board.is_repetition()
        or (board.is_fifty_moves() and arguments.variant != "crazyhouse")
    ):
        mover = board.turn
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=increment,
            black_inc=increment,
        )
        started = time.perf_counter()
        try:
            thought = engines[mover].play(
                board, limit, game=game, ponder=arguments.ponder
            )
            answer = await asyncio.wait_for(thought, clocks[mover] + GRACE_SECONDS)
        except (chess.engine.EngineError, TimeoutError) as error:
            await players[mover].dismiss()
            return not mover, repr(error)
        clocks[mover] -= time.perf_counter() - started
        if clocks[mover] < 0:
            return not mover, "a loss on time"
        if answer.move is None or not board.is_legal(answer.move):
            return not mover, f"the illegal move {answer.move}"
        clocks[mover] += increment
        board.push(answer.move)
    outcome = board.outcome()
    return outcome.winner if outcome else None, None


def summary(points: list[float]) -> str:
    pairs = [sum(points[at : at + 2]) / 2 for at in range(0, len(points), 2)]
    spread = statistics.stdev(pairs) if len(pairs) > 1 else math.nan
    return (
        f"{len(points)} games: +{points.count(1)} ={points.count(0.5)} "
        f"-{points.count(0)}, {100 * statistics.mean(points):.1f} % "
        f"± {196 * spread / math.sqrt(len(pairs)):.1f}"
    )


async def run(arguments: argparse.Namespace) -> int:
    first, second = arguments.first, arguments.second
    rng = random.Random(arguments.seed)
    points: list[float] = []
    faults = [0, 0]
    for _ in range(arguments.pairs):
        opening = choose_opening(arguments, rng)
        for color in chess.COLORS:
            board, players = opening.copy(), {color: first, not color: second}
            winner, fault = await play(board, players, arguments)
            points.append(0.5 if winner is None else float(winner == color))
            if fault:
                faults[winner == color] += 1
                loser = players[not winner].command
                print(f"{loser}: {fault}\n{chess.pgn.Game.from_board(board)}")
        print(summary(points), file=sys.stderr)
    await first.dismiss()
    await second.dismiss()
    print(f"{summary(points)}; faults: {faults[0]} and {faults[1]}")
    return int(faults[0] > 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("first", "second"):
        parser.add_argument(name, type=parse_entrant, help="PROGRAM[,OPTION=VALUE]...")
    parser.add_argument(
        "--pairs", type=int, default=1, help="of games, colours swapped"
    )
    parser.add_argument("--seconds", type=float, default=4.0)
    parser.add_argument("--increment", type=float, default=0.04)
    parser.add_argument("--book", type=Path, help="EPD; else two random plies")
    parser.add_argument("--variant", default="chess")
    parser.add_argument("--ponder", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    return asyncio.run(run(parser.parse_args()))


if __name__ == "__main__":
    sys.exit(main())
