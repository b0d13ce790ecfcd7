"""The checks of Gymnasium and PettingZoo."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import arcade_envs


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("Pong", {}),
        ("Pong", {"mode": "wall"}),
        ("Arkanoid", {}),
        ("Arkanoid", {"mode": "duel", "seat": 1}),
        ("Tetris", {}),
        ("Tetris", {"controls": "keys", "opponent": "rookie"}),
    ],
)
def test_an_environment_passes_check_env(game, options):
    check_env(gymnasium.make(f"arcade/{game}-v0", **options).unwrapped)


@pytest.mark.parametrize("game", ["pong", "arkanoid", "tetris"])
def test_two_seats_pass_pettingzoos_tests(game):
    def make():
        return arcade_envs.parallel_env(game, max_seconds=8)

    parallel_api_test(make(), num_cycles=300)
    parallel_seed_test(make)
