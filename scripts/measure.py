"""Measures the strength figures of the docs, with a built `arcade`.

`ladder.py` measures the opponents against each other.

python3 scripts/measure.py target/release/arcade pong
"""

import argparse
import itertools
import json
import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

Result = dict[str, Any]

LADDER = ["rookie", "casual", "skilled", "expert", "master"]
BOTS = Path(__file__).resolve().parent.parent / "assets" / "bots"
LBREAKOUT_HD = Path("/usr/share/games/lbreakouthd/levels")


class Arcade:
    """Runs the program, and reads its JSON."""

    def __init__(self, program: str, jobs: int) -> None:
        self.program, self.jobs = program, jobs

    def run(self, *words: object) -> list[Result]:
        command = [self.program, *map(str, words), "--json"]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def play(
        self, game: str, seats: list[str], games: int, *flags: object
    ) -> list[Result]:
        taken = [word for seat in seats for word in ("--seat", seat)]
        return self.run(
            "match",
            game,
            *taken,
            "--games",
            games,
            "--seed",
            1,
            "--jobs",
            self.jobs,
            *flags,
        )

    def duel(self, game: str, first: str, second: str) -> list[Result]:
        """Prints how `first` does in 200 matches: 100 seeds from each side."""
        results = self.play(game, [first, second], 100) + self.play(
            game, [second, first], 100
        )
        wins = sum(
            result["winner"] == index // 100 for index, result in enumerate(results)
        )
        print(f"{Path(first).stem} beats {Path(second).stem} in {wins} of 200")
        return results

    def pairings(self, game: str, mode: str, games: int) -> None:
        """Prints whether every pairing ends by the rules, and how long the slowest takes."""
        medians, unfinished = {}, 0
        for pair in itertools.product([*LADDER, "follower"], repeat=2):
            results = self.play(
                game, list(pair), games, "--mode", mode, "--max-seconds", 3600
            )
            medians[pair] = statistics.median(result["seconds"] for result in results)
            unfinished += sum(result["end"] != "finished" for result in results)
        slowest = max(medians, key=lambda pair: medians[pair])
        print(
            f"{mode}: {unfinished} unfinished; longest median {medians[slowest]:.0f} s, {slowest}"
        )


def pong(arcade: Arcade) -> None:
    arcade.duel("pong", "master", "follower")
    arcade.duel("pong", "master", f"file:{BOTS}/pong/trials/returner.toml")
    arcade.duel("pong", "champion", f"file:{BOTS}/pong/trials/perfect.toml")
    arcade.duel("pong", "master", f"file:{BOTS}/pong/trials/perfect-late.toml")
    arcade.duel("pong", f"file:{BOTS}/pong/trials/novice.toml", "rookie")
    # By 4.3 s the first serve has arrived, and no return has.
    serves = arcade.play("pong", ["rookie", "master"], 1000, "--max-seconds", 4.3)
    hits = [[seat["stats"]["hits"] for seat in result["seats"]] for result in serves]
    returned = [rookie for rookie, master in hits if not master]
    print(f"rookie returns {sum(returned)} of {len(returned)} serves")
    for bot in [*LADDER, "follower"]:
        left = sum(
            result["winner"] == 0 for result in arcade.play("pong", [bot, bot], 1000)
        )
        print(f"{bot} against itself: the left wins {left} of 1000")
    for mode in ["versus", "classic", "power"]:
        arcade.pairings("pong", mode, 100)


def arkanoid(arcade: Arcade) -> None:
    finished = sum(
        result["winner"] == 0 for result in arcade.play("arkanoid", ["master"], 100)
    )
    print(f"master finishes the campaign on {finished} of 100 seeds")
    shares = []
    for level in range(1, 34):
        flags = ("--level", level, "--goal", 1, "--max-seconds", 3600)
        runs = [
            arcade.play("arkanoid", [bot], 10, *flags) for bot in ("master", "follower")
        ]
        cleared = [
            pair
            for pair in zip(*runs, strict=True)
            if all(it["winner"] == 0 for it in pair)
        ]
        shares += [
            master["seconds"] / follower["seconds"] for master, follower in cleared
        ]
    print(
        f"master takes {statistics.median(shares):.0%} of follower's time, over {len(shares)} levels and seeds"
    )
    for mode in ["race", "duel"]:
        arcade.pairings("arkanoid", mode, 10)


def lbreakout(arcade: Arcade, bot: str = "master") -> None:
    levels = arcade.run("levels", "check", *sorted(LBREAKOUT_HD.iterdir()))
    unsealed = [level for level in levels if "sealed" not in str(level["warnings"])]
    for assist, chosen in [("on", levels), ("off", unsealed)]:
        cleared = 0
        for level in chosen:
            start = ("--levels", level["file"], "--level", level["level"], "--goal", 1)
            [result] = arcade.play(
                "arkanoid",
                [bot],
                1,
                *start,
                "--assist",
                assist,
                "--max-seconds",
                600,
            )
            if result["winner"] == 0:
                cleared += 1
            else:
                print(
                    f"  {Path(level['file']).name} {level['level']}: {result['end']} at {result['seconds']:.0f} s"
                )
        print(f"help {assist}: {bot} clears {cleared} of {len(chosen)}")


def tetris(arcade: Arcade) -> None:
    results = arcade.play("tetris", ["rookie", "rookie"], 200)
    rates = [
        60 * seat["stats"]["attack"] / result["seconds"]
        for result in results
        for seat in result["seats"]
    ]
    print(
        f"rookie sends {statistics.mean(rates):.1f} lines a minute, and {max(rates):.1f} at most"
    )


def main() -> None:
    subjects: dict[str, Callable[[Arcade], None]] = {
        "pong": pong,
        "arkanoid": arkanoid,
        "lbreakout": lbreakout,
        "lbreakout-champion": lambda arcade: lbreakout(arcade, "champion"),
        "tetris": tetris,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("subject", choices=subjects)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    subjects[arguments.subject](Arcade(arguments.program, arguments.jobs))


if __name__ == "__main__":
    main()
