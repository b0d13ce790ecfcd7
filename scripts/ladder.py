"""Measures a game's ladder, with a built `arcade`.

python3 scripts/ladder.py target/release/arcade pong
python3 scripts/ladder.py target/release/arcade pong --only steps --reach 1 \\
    --matches 60 --cache /tmp/pong.jsonl --seats rookie file:new.toml casual
"""

import argparse
import functools
import itertools
import json
import math
import statistics
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

Result = dict[str, Any]

RUNGS = {
    "rookie": 1000,
    "casual": 1400,
    "skilled": 1800,
    "expert": 2200,
    "master": 2600,
}
PARTS = ["steps", "styles", "curve", "odds"]
# The odds are checked on seeds that no fit has seen.
FIT_SEED, CHECK_SEED = 1, 100_001
# A gap of this many points may be the dice's, so its pair plays so many times as long.
DOUBTFUL_GAP, CLOSER_LOOK = 5, 4
# Added to each side of a duel, so that a clean sweep gives a finite Elo.
PRIOR_WINS = 0.1
# High and even, so that the worst gaps outweigh the rest.
WORST_GAP_POWER = 10


class Duel(NamedTuple):
    """How `one` did against `other`. Each result has `one` in seat `side`."""

    one: str
    other: str
    results: list[tuple[int, Result]]

    @property
    def wins(self) -> float:
        """A draw counts a half."""
        return sum(
            0.5 if result["winner"] is None else float(result["winner"] == side)
            for side, result in self.results
        )

    @property
    def share(self) -> float:
        return self.wins / len(self.results)


class Arcade:
    """Plays a game's usual mode for two, and no match twice."""

    def __init__(self, program: str, game: str, jobs: int, cache: Path | None) -> None:
        self.program, self.game, self.jobs, self.cache = program, game, jobs, cache
        self.fingerprint = functools.cache(self._fingerprint)
        self.played: dict[tuple[str, str, int], Result] = {}
        if cache and cache.exists():
            self._keep(map(json.loads, cache.read_text().splitlines()))

    def run(self, command: str, *words: object) -> list[str]:
        line = [self.program, command, self.game, *map(str, words)]
        return subprocess.check_output(line, text=True).splitlines()

    def opponents(self) -> list[str]:
        bots = json.loads(self.run("bots", "--json")[0])["bots"]
        rated = sorted((bot["rating"], bot["name"]) for bot in bots if "rating" in bot)
        return [name for _, name in rated]

    def duel(self, one: str, other: str, matches: int, seed: int = FIT_SEED) -> Duel:
        """Plays each seed from both sides."""
        seeds = range(seed, seed + max(matches // 2, 1))
        sides = [self._play(one, other, seeds), self._play(other, one, seeds)]
        return Duel(one, other, [(side, it) for side in (0, 1) for it in sides[side]])

    def _play(self, first: str, second: str, seeds: range) -> list[Result]:
        pair = self.fingerprint(first), self.fingerprint(second)
        new = [seed for seed in seeds if (*pair, seed) not in self.played]
        if new:
            flags = "--seed", new[0], "--games", new[-1] - new[0] + 1
            lines = self._match(first, second, *flags, "--max-seconds", 3600)
            self._keep(map(json.loads, lines))
            if self.cache:
                with self.cache.open("a") as cache:
                    cache.writelines(f"{line}\n" for line in lines)
        return [self.played[*pair, seed] for seed in seeds]

    def _match(self, first: str, second: str, *flags: object) -> list[str]:
        seats = "--seat", first, "--seat", second
        return self.run("match", *seats, *flags, "--jobs", self.jobs, "--json")

    def _fingerprint(self, seat: str) -> str:
        """It changes with a profile's numbers, so a cache outlasts an edit of them."""
        [line] = self._match(seat, seat, "--max-seconds", 0.1)
        return str(json.loads(line)["seats"][0]["profile"])

    def _keep(self, results: Iterable[Result]) -> None:
        for result in results:
            first, second = (seat["profile"] for seat in result["seats"])
            self.played[first, second, result["seed"]] = result


def name(seat: str) -> str:
    return Path(seat.removeprefix("file:")).stem


def chance(lead: float) -> float:
    return 1 / (1 + math.pow(10, -lead / 400))


def fit(duels: list[Duel], elo: dict[str, float], free: list[str]) -> None:
    """Moves the Elo of the `free` seats to the likeliest (Bradley-Terry), by Newton's steps."""
    tallies: dict[str, list[tuple[str, float, float]]] = {seat: [] for seat in free}
    for duel in duels:
        wins, played = duel.wins + PRIOR_WINS, len(duel.results) + 2 * PRIOR_WINS
        tallies.get(duel.one, []).append((duel.other, wins, played))
        tallies.get(duel.other, []).append((duel.one, played - wins, played))
    moved = math.inf
    while moved > 1e-3:
        moved = 0
        for seat, tally in tallies.items():
            surprise = spread = 0.0
            for other, wins, played in tally:
                expected = chance(elo[seat] - elo[other])
                surprise += wins - played * expected
                spread += played * expected * (1 - expected)
            step = max(-100, min(100, 400 / math.log(10) * surprise / spread))
            elo[seat] += step
            moved = max(moved, abs(step))


def even_out(duels: list[Duel], elo: dict[str, float]) -> None:
    """Moves the steps until the worst gaps between a chance and a duel's share are least.

    Styles do not all add up along a ladder, and the likeliest fit leaves a few pairs far out.
    """
    seats = list(elo)
    shares = [(it.one, it.other, it.share, len(it.results)) for it in duels]

    def badness(trial: dict[str, float]) -> float:
        gaps = ((chance(trial[a] - trial[b]) - share, n) for a, b, share, n in shares)
        return sum(played * gap**WORST_GAP_POWER for gap, played in gaps)

    for size in (16, 4, 1):
        before = None
        while before != elo:
            before = dict(elo)
            for place, step in itertools.product(range(1, len(seats)), (size, -size)):
                for moved in (seats[place:], seats[place : place + 1]):
                    trial = elo | {seat: elo[seat] + step for seat in moved}
                    if badness(trial) < badness(elo):
                        elo |= trial


def pairs(seats: list[str], reach: int) -> list[tuple[str, str]]:
    """Each seat and those up to `reach` below it, with neighbours first."""
    return [
        pair
        for apart in range(1, reach + 1)
        for pair in zip(seats[apart:], seats, strict=False)
    ]


def print_steps(duels: list[Duel], elo: dict[str, float]) -> None:
    print("Elo, and wins against those below, nearest first (with the fit's share)")
    for seat, strength in elo.items():
        below = "".join(
            f"{duel.wins:6g}/{len(duel.results)} ({chance(strength - elo[duel.other]):4.0%})"
            for duel in duels
            if duel.one == seat
        )
        print(f"{name(seat):10}{strength:6.0f}{below}")
    ends = [result["end"] for duel in duels for _, result in duel.results]
    print(f"{len(ends) - ends.count('finished')} of {len(ends)} matches are unfinished")


def print_styles(duels: list[Duel], seats: list[str]) -> None:
    rows: dict[str, list[dict[str, float]]] = {seat: [] for seat in seats}
    for duel in duels:
        for side, result in duel.results:
            for seat, index in (duel.one, side), (duel.other, 1 - side):
                stats = result["seats"][index]["stats"]
                rows[seat].append({"seconds": result["seconds"], **stats})
    figures = list(rows[seats[0]][0])
    print("\nEach statistic's mean in those matches")
    print(" " * 10, *(f"{figure:>6}" for figure in figures))
    for seat, own in rows.items():
        means = (
            f"{statistics.mean(row[figure] for row in own):{max(len(figure), 6)}.1f}"
            for figure in figures
        )
        print(f"{name(seat):10}", *means)


def rival_elo(
    arcade: Arcade, rating: int, guess: float, elo: dict[str, float], matches: int
) -> float:
    """Finds the two opponents nearest to `rival` in a few matches, and then plays them."""
    rival = f"rival:{rating}"
    known = {**elo, rival: guess}
    duels: dict[str, Duel] = {}
    for count, length in [(1, matches // 10), (1, matches // 10), (2, matches // 2)]:
        for other in sorted(elo, key=lambda it: abs(elo[it] - known[rival]))[:count]:
            duels[other] = arcade.duel(rival, other, length)
        fit(list(duels.values()), known, [rival])
    return known[rival]


def rising(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Pools neighbours that are not a whole Elo apart into their mean."""
    pools: list[list[tuple[float, float]]] = []
    means: list[tuple[float, float]] = []
    for point in points:
        pool, mean = [point], point
        while means and mean[1] < means[-1][1] + 1:
            means.pop()
            pool += pools.pop()
            ratings, strengths = zip(*pool, strict=True)
            mean = statistics.mean(ratings), statistics.mean(strengths)
        pools.append(pool)
        means.append(mean)
    return means


def print_curve(
    arcade: Arcade, elo: dict[str, float], every: int, matches: int
) -> None:
    rungs = [(RUNGS[seat], strength) for seat, strength in elo.items() if seat in RUNGS]
    curve: list[tuple[float, float]] = [rungs[0]]
    for (low, floor), (high, ceiling) in itertools.pairwise(rungs):
        points, last = [], floor
        for rating in range(low + every, high, every):
            guess = last + (ceiling - last) * every / (high - rating + every)
            last = rival_elo(arcade, rating, guess, elo, matches)
            points.append((float(rating), last))
        curve += [it for it in rising(points) if floor + 1 <= it[1] <= ceiling - 1]
        curve.append((high, ceiling))
    rounded = [[round(rating), round(strength)] for rating, strength in curve]
    print(f"\ncurve = {rounded}")
    for seat, strength in elo.items():
        spans = list(itertools.pairwise(rounded))
        start, end = next((it for it in spans if strength <= it[1][1]), spans[-1])
        along = (strength - start[1]) / (end[1] - start[1])
        rating = RUNGS.get(seat, round(start[0] + along * (end[0] - start[0])))
        print(f"{name(seat):10} rating = {rating}")


def print_odds(arcade: Arcade, seats: list[str], reach: int, matches: int) -> None:
    print("\n`arcade odds` against the share of wins on other seeds")
    gaps = []
    for one, other in pairs(seats, reach):
        odds = float(arcade.run("odds", name(one), name(other))[0])
        duel = arcade.duel(one, other, matches, CHECK_SEED)
        if 100 * abs(duel.share - odds) > DOUBTFUL_GAP:
            duel = arcade.duel(one, other, CLOSER_LOOK * matches, CHECK_SEED)
        said = f"{name(one)} against {name(other)}: {odds:.1%}, and {duel.share:.1%} of {len(duel.results)}"
        gaps.append((100 * abs(duel.share - odds), said))
        print(said)
    gap, said = max(gaps)
    print(f"The worst gap is {gap:.1f} points. {said}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("program")
    add("game")
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to print")
    add(
        "--seats", nargs="+", help="names or file:PATH, from the weakest; else the tour"
    )
    add("--matches", type=int, default=200, help="for each pair, and each rival")
    add("--rival-matches", type=int, help="for each rival, if that is to differ")
    add("--reach", type=int, default=3, help="how many below it each seat plays")
    add("--every", type=int, default=50, help="points between the curve's rivals")
    add("--cache", type=Path, help="a file of results; delete it when code changes")
    add(
        "--even", action="store_true", help="fit for the least worst gap, on more seeds"
    )
    add("--jobs", type=int, default=2)
    asked = parser.parse_args()

    arcade = Arcade(asked.program, asked.game, asked.jobs, asked.cache)
    seats = asked.seats or arcade.opponents()
    if asked.only != ["odds"]:
        duels = [arcade.duel(*it, asked.matches) for it in pairs(seats, asked.reach)]
        elo = dict.fromkeys(seats, 0.0)
        fit(duels, elo, seats[1:])
        if asked.even:
            for duel in duels:
                more = arcade.duel(duel.one, duel.other, asked.matches, CHECK_SEED)
                duel.results.extend(more.results)
            even_out(duels, elo)
        if "steps" in asked.only:
            print_steps(duels, elo)
        if "styles" in asked.only:
            print_styles(duels, seats)
        if "curve" in asked.only:
            print_curve(arcade, elo, asked.every, asked.rival_matches or asked.matches)
    if "odds" in asked.only:
        print_odds(arcade, seats, asked.reach, asked.matches)


if __name__ == "__main__":
    main()
