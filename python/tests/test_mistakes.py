"""Each mistake raises an error that says what is allowed, and harms nothing."""

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import arcade_envs
from arcade_envs import ArcadeEnv, ArcadeVectorEnv

MISTAKES = (ValueError, TypeError)


@pytest.mark.parametrize(
    ("game", "options", "allowed"),
    [
        ("chess", {}, "pong, arkanoid, tetris"),
        ("pong", {"mode": "squash"}, "versus, classic"),
        ("pong", {"mode": 3}, "takes a name"),
        ("pong", {"opponent": "nobody"}, "rookie, casual"),
        ("pong", {"opponent": "exec:true"}, "one of the game's bots"),
        ("pong", {"oponent": "casual"}, "mode, opponent.*goal"),
        ("pong", {"goal": 0}, "from 1 to"),
        ("pong", {"seat": 2}, "from 0 to 1"),
        ("pong", {"ticks_per_step": 0}, "from 1 to 1200"),
        ("pong", {"ticks_per_step": 2.5}, "whole number"),
        ("pong", {"max_seconds": 1e99}, "from 0.01 to"),
        ("pong", {"reaction_ms": -1}, "from 0 to 5000"),
        ("pong", {"render_mode": "human"}, "rgb_array"),
        ("pong", {"num_envs": 0}, "from 1 to"),
        ("pong", {"autoreset_mode": "often"}, "next_step, same_step, disabled"),
        ("arkanoid", {"levels": "no-such-file"}, "no-such-file"),
        ("tetris", {"controls": "mouse"}, "placements, keys"),
        ("tetris", {"rules": "nes"}, "guideline"),
    ],
)
def test_a_bad_option_is_refused(game, options, allowed):
    with pytest.raises(MISTAKES, match=allowed):
        ArcadeVectorEnv(game, **options)


@pytest.mark.parametrize("bad", [5, -1, 2**70, 1.0, float("nan"), None, "up", [1, 2]])
def test_a_bad_action_is_refused_and_changes_nothing(bad):
    single, vector = ArcadeEnv("pong"), ArcadeVectorEnv("pong", 2)
    for env, actions in [(single, bad), (vector, [bad, bad])]:
        env.reset(seed=1)
        before = env.get_state()
        with pytest.raises(MISTAKES, match="from 0 to 4"):
            env.step(actions)
        assert env.get_state() == before


def test_a_masked_action_is_marked_or_if_strict_refused():
    lenient, strict = (
        ArcadeEnv("tetris", queue="O", strict=it) for it in (False, True)
    )
    assert not lenient.reset()[1]["action_mask"][9]
    assert lenient.step(9)[-1]["illegal_action"]
    strict.reset()
    with pytest.raises(ValueError, match=r"these are: \[0, 1, 2"):
        strict.step(9)


def test_a_step_needs_an_episode_in_play():
    single = ArcadeEnv("pong", max_seconds=0.01)
    vector = ArcadeVectorEnv("pong", 1, "disabled", max_seconds=0.01)
    pair = arcade_envs.parallel_env("pong", max_seconds=0.01)
    for env, actions in [
        (single, 0),
        (vector, [0]),
        (pair, {"player_0": 0, "player_1": 0}),
    ]:
        for _ in range(2):
            with pytest.raises(ResetNeeded):
                env.step(actions)
            env.reset()
            env.step(actions)


def test_a_damaged_or_foreign_state_is_refused_or_plays():
    env, random = ArcadeEnv("arkanoid"), np.random.default_rng(1)
    env.reset(seed=1)
    state = env.get_state()
    for bad in (b"", state[:-9], ArcadeEnv("pong").get_state(), "text"):
        with pytest.raises(MISTAKES, match="get_state"):
            env.set_state(bad)
    assert env.get_state() == state
    env, refused = ArcadeEnv("pong"), 0
    env.reset(seed=1)
    state = env.get_state()
    digits = [place for place, byte in enumerate(state) if chr(byte).isdigit()]
    for place in random.choice(digits, 100):
        try:
            env.set_state(state[:place] + b"99999" + state[place + 1 :])
            assert env.step(1)[0].shape == (59,)
        except ValueError:
            refused += 1
    assert 0 < refused < 100
