"""Seeds, autoreset, states, pickles and replays."""

import gzip
import json
import pickle
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import arcade_envs
from arcade_envs import ArcadeEnv, ArcadeVectorEnv

TERMS = [
    ("pong", {"mode": "power", "opponent": "skilled", "reaction_ms": 150}),
    ("arkanoid", {"opponent": "skilled"}),
    ("tetris", {"opponent": "casual", "rules": "league", "rounds": 2}),
]


def play(env, steps, seed=0):
    """Random legal actions, and all that they bring."""
    random, seen = np.random.default_rng(seed), []
    for _ in range(steps):
        action = random.choice(np.flatnonzero(env.action_masks()))
        observation, reward, terminated, truncated, _ = env.step(action)
        seen.append((observation.tobytes(), reward))
        if terminated or truncated:
            env.reset()
    return seen


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    ("game", "options"),
    [("Pong", {"max_seconds": 1}), ("Arkanoid", {"max_seconds": 1}), ("Tetris", {})],
)
def test_the_native_vector_is_gymnasiums_own_over_single_ones(game, options, mode):
    name = f"arcade/{game}-v0"
    native = gymnasium.make_vec(name, 3, autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, ArcadeVectorEnv)
    assert native.metadata["autoreset_mode"] is mode
    native.action_space.seed(1)
    ours, theirs, ends = native.reset(seed=5), plain.reset(seed=5), 0
    for _ in range(70):
        np.testing.assert_equal(ours[:-1], theirs[:-1])
        for key in ("action_mask", "final_obs"):
            for index in np.flatnonzero(theirs[-1].get(f"_{key}", [])):
                np.testing.assert_equal(ours[-1][key][index], theirs[-1][key][index])
        actions = native.action_space.sample()
        ours, theirs = native.step(actions), plain.step(actions)
        ended = ours[2] | ours[3]
        ends += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            ours = native.reset(options={"reset_mask": ended})
            theirs = plain.reset(options={"reset_mask": ended})
    assert ends >= 6


@pytest.mark.parametrize(("game", "options"), TERMS)
def test_a_state_and_a_pickle_go_on_exactly(game, options):
    env = ArcadeEnv(game, max_seconds=7.5, **options)
    env.reset(seed=3)
    play(env, 7 if game == "tetris" else 200)
    state, twin = env.get_state(), pickle.loads(pickle.dumps(env))
    onward = play(env, 40)
    assert play(twin, 40) == onward
    env.set_state(state)
    assert play(env, 40) == onward
    assert len(set(onward)) > 20


def test_vector_and_parallel_environments_pickle_and_share_states():
    vector, pair = ArcadeVectorEnv("tetris", 2), arcade_envs.parallel_env("tetris")
    vector.reset(seed=1)
    pair.reset(seed=1)
    for env, actions in [(vector, [3, 5]), (pair, {"player_0": 3, "player_1": 5})]:
        env.step(actions)
        twin = pickle.loads(pickle.dumps(env))
        np.testing.assert_equal(twin.step(actions), env.step(actions))
    observations, _ = vector.set_state([vector.get_state()[1]] * 2)
    np.testing.assert_equal(*observations)


@pytest.mark.parametrize(("game", "options"), TERMS)
def test_a_replay_ends_as_its_episode_did(game, options, tmp_path):
    env = ArcadeEnv(game, **options)
    env.reset(seed=4)
    play(env, 7 if game == "tetris" else 200)
    report, first = env.report(), env.save_replay(tmp_path / "one.replay")
    env.reset()
    again = env.save_replay(tmp_path / "two.replay", previous=True)
    for path in (first, again):
        assert (
            json.loads(gzip.decompress(path.read_bytes()).splitlines()[0])["report"]
            == report
        )
    assert (report["seed"], report["seats"][0]["name"]) == (4, "agent")
    assert env.save_replay(first).name == "one-2.replay"


def test_other_threads_run_during_a_step():
    envs = ArcadeVectorEnv("pong", 32, ticks_per_step=1200)
    envs.reset(seed=1)
    stepping = threading.Thread(target=envs.step, args=([0] * 32,))
    stepping.start()
    # Only in the middle of its step is the environment in use.
    with pytest.raises(RuntimeError, match="borrowed"):
        while stepping.is_alive():
            envs._batch._matches.actions  # noqa: B018
    stepping.join()
