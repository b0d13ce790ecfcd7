"""Measures the environments' steps a second of processor time, beside their peers.

pip install ./python ale-py tetris-gymnasium
python python/examples/bench.py
"""

import argparse
import resource
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import arcade_envs  # noqa: F401

#: Takes one step, and says how many environments that was.
Stepper = Callable[[], int]

ENVS = 256
#: Each takes most of a second to start, and more of them make a step no quicker.
ATARI_ENVS = 8
RANDOM = np.random.default_rng(1)


def legal_actions(masks: NDArray[np.int8]) -> NDArray[np.intp]:
    """For each row, one of its legal actions, all equally likely."""
    legal = np.flatnonzero(masks.view(np.bool_))
    starts = np.searchsorted(legal, np.arange(len(masks) + 1) * masks.shape[1])
    return np.asarray(legal[RANDOM.integers(starts[:-1], starts[1:])] % masks.shape[1])


def ours(game: str, count: int = ENVS) -> Stepper:
    envs: Any = gymnasium.make_vec(f"arcade/{game}-v0", count)
    info, actions = envs.reset(seed=1)[1], envs.single_action_space.n

    def step() -> int:
        nonlocal info
        if "action_mask" in info:
            chosen = legal_actions(info["action_mask"])
        else:
            chosen = RANDOM.integers(actions, size=count)
        *_, terminated, truncated, info = envs.step(chosen)
        # The step after an episode's last only resets it, and is not counted.
        return count - int(np.count_nonzero(terminated | truncated))

    return step


def atari(game: str) -> Stepper:
    """The native vector environment, with the screen as it is."""
    import ale_py

    envs = ale_py.vector_env.AtariVectorEnv(
        game, ATARI_ENVS, num_threads=1, frameskip=1, stack_num=1, maxpool=False, noop_max=0,
        img_height=210, img_width=160,
    )  # fmt: skip
    envs.reset(seed=1)
    return lambda: len(
        envs.step(RANDOM.integers(envs.single_action_space.n, size=ATARI_ENVS))[1]
    )


def atari_alone(game: str) -> Stepper:
    """One environment that observes its 128 bytes of memory, and so stays in the cache."""
    import ale_py

    env = ale_py.AtariEnv(game, frameskip=1, obs_type="ram")
    env.reset(seed=1)

    def step() -> int:
        if any(env.step(RANDOM.integers(env.action_space.n))[2:4]):
            env.reset()
        return 1

    return step


def tetris_gymnasium() -> Stepper:
    from tetris_gymnasium.envs import Tetris
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

    env = GroupedActionsObservations(Tetris(gravity=False))
    info = env.reset(seed=1)[1]

    def step() -> int:
        nonlocal info
        legal = np.flatnonzero(info["action_mask"])
        *_, terminated, _, info = env.step(RANDOM.choice(legal) if len(legal) else 0)
        if terminated:
            info = env.reset()[1]
        return 1

    return step


def rate(step: Stepper, seconds: float) -> float:
    start, steps = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        steps += step()
    return steps / spent


def cost(game: str, count: int) -> tuple[float, int]:
    """In a new process: the seconds of 1,000 steps, and its peak memory in KiB."""
    step, start = ours(game, count), time.process_time()
    for _ in range(1000):
        step()
    spent = time.process_time() - start
    return spent, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1, help="of each of five runs")
    seconds = parser.parse_args().seconds
    games: dict[str, Callable[[], list[Stepper]]] = {
        "Pong": lambda: [atari("pong"), atari_alone("pong")],
        "Arkanoid": lambda: [atari("breakout"), atari_alone("breakout")],
        "Tetris": lambda: [tetris_gymnasium()],
    }
    for game in games:
        with ProcessPoolExecutor(
            1, get_context("spawn"), max_tasks_per_child=1
        ) as pool:
            few, many = pool.map(cost, [game] * 2, [ENVS, 10 * ENVS])
        time_factor, memory_factor = many[0] / few[0], many[1] / few[1]
        print(
            f"{game}, ten times as many: {time_factor:.1f} times the time, {memory_factor:.1f} the memory"
        )
    for game, peers in games.items():
        steppers = [ours(game), *peers()]
        runs = [[rate(step, seconds) for step in steppers] for _ in range(5)]
        own, *others = map(statistics.median, zip(*runs, strict=True))
        figures = " and ".join(f"{other:,.0f}" for other in others)
        print(
            f"{game}: {own:,.0f} a second, {own / max(others):,.0f} times the best of {figures}"
        )


if __name__ == "__main__":
    main()
