"""Sends a simulated player, who improves a little each match, through a game's tour.

python3 scripts/tour.py target/release/arcade pong

The player is `rival`, at a rating that starts at the lowest rung's and rises after every
match. It plays each opponent until it has won. The status is 1 if one of them
takes more tries than `--wall`.
"""

import argparse
import itertools
import json
import sys
from collections.abc import Iterator

from ladder import RUNGS, Arcade

# A player who needs more than this for one opponent has given up.
MOST_TRIES = 100


def tries(arcade: Arcade, gain: int, seed: int) -> Iterator[tuple[str, int]]:
    """Each opponent, and the matches that it took."""
    played = 0
    for opponent in arcade.opponents():
        for taken in itertools.count(1):
            player = f"rival:{RUNGS['rookie'] + gain * played}"
            seats = "--seat", player, "--seat", opponent
            [line] = arcade.run("match", *seats, "--seed", seed + played, "--json")
            played += 1
            if json.loads(line)["winner"] == 0 or taken == MOST_TRIES:
                break
        yield opponent, taken


def main() -> int:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("program")
    flags.add_argument("game")
    flags.add_argument("--gain", type=int, default=10, help="rating points a match")
    flags.add_argument("--seed", type=int, default=1)
    flags.add_argument(
        "--wall", type=int, default=25, help="most tries at one opponent"
    )
    given = flags.parse_args()

    arcade = Arcade(given.program, given.game, jobs=1, cache=None)
    counts = []
    for opponent, taken in tries(arcade, given.gain, given.seed):
        print(f"{opponent:10} {taken:3}", flush=True)
        counts.append(taken)
    print(f"{sum(counts)} matches, and at most {max(counts)} against one opponent")
    return int(max(counts) > given.wall)


if __name__ == "__main__":
    sys.exit(main())
