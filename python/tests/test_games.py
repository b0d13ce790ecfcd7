"""What is observed, what actions do, and what they earn."""

import numpy as np
import pytest

import arcade_envs
from arcade_envs import ArcadeEnv


@pytest.mark.parametrize("seat", [0, 1])
def test_following_the_ball_beats_rookie_from_either_side(seat):
    env = ArcadeEnv("pong", seat=seat, goal=3)
    (seen, _), total, ended = env.reset(seed=2), 0, False
    while not ended:
        _, x, y, vx, *_ = seen[env.fields["balls"]]
        action = 3 if y > seen[env.fields["paddle"]][0] else 4
        seen, reward, ended, _, _ = env.step(action)
        assert reward <= 0 or (x > 0 and vx > 0)
        total += reward
    report = env.report()
    assert report["winner"] == seat
    assert total == report["seats"][seat]["score"] - report["seats"][1 - seat]["score"]


def test_an_action_is_late_by_the_reaction_time():
    env = ArcadeEnv("pong", ticks_per_step=1, reaction_ms=150)
    env.reset()
    assert [env.step(1)[0][0] > 0 for _ in range(20)] == [False] * 18 + [True] * 2


def test_the_bricks_are_the_levels_and_each_that_breaks_is_a_reward(tmp_path):
    level = tmp_path / "level.txt"
    level.write_text("=...........3\n#############\n")
    env = ArcadeEnv("arkanoid", levels=level)
    seen, _ = env.reset(seed=1)
    reward = 0
    while not reward:
        bricks = seen[env.fields["bricks"]].reshape(29, 13)
        assert bricks[:3].tolist() == [[-1, *[0] * 11, 0.75], [0.25] * 13, [0] * 13]
        seen, reward, *_ = env.step(5)
    assert np.count_nonzero(seen[env.fields["bricks"]]) == 15 - reward


def test_invisible_bricks_are_not_observed(tmp_path):
    level = tmp_path / "level.txt"
    level.write_text("??????#??????\n")
    env = ArcadeEnv("arkanoid", levels=level)
    assert np.count_nonzero(env.reset()[0][env.fields["bricks"]]) == 1


def test_both_seats_of_a_duel_see_their_own_ball_at_the_bottom():
    env = arcade_envs.parallel_env("arkanoid", mode="duel", ticks_per_step=400)
    env.reset(seed=1)
    seen, *_ = env.step({"player_0": 0, "player_1": 0})
    heights = [
        seen[agent][env.fields["balls"]].reshape(8, 5)[:2, 2] for agent in env.agents
    ]
    assert heights[0][0] == heights[1][1] < 0


def test_a_placement_with_hold_clears_its_line(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("#.........\n######....\n")
    env = ArcadeEnv("tetris", board=board, queue="OIT", strict=True)
    _, info = env.reset()
    # Hold, no spin, the highest, facing north, with its centre in the eighth column.
    action = np.ravel_multi_index((1, 0, 0, 0, 7), (2, 2, 4, 4, 10))
    assert info["action_mask"].reshape(2, -1).sum(axis=1).tolist() == [9, 17]
    seen, reward, *_ = env.step(action)
    assert reward == 1
    assert np.flatnonzero(seen[env.fields["board"]]).tolist() == [0]
    assert ["IOTLJSZ"[seen[env.fields[it]].argmax()] for it in ("hold", "piece")] == [
        "O",
        "T",
    ]


def test_keys_move_and_drop_a_piece():
    env = ArcadeEnv("tetris", controls="keys", queue="O")
    env.reset()
    seen = [env.step(action)[0] for action in (1, 1, 4)][-1]
    assert np.flatnonzero(seen[env.fields["board"]]).tolist() == [2, 3, 12, 13]


def test_a_step_waits_out_the_rules_delays_and_a_royale_ends_with_the_agent(tmp_path):
    rules = tmp_path / "slow.toml"
    rules.write_text("entry_delay_ms = 300\n")
    env = ArcadeEnv("tetris", rules=rules, mode="royale", opponent=["rookie"] * 2)
    (seen, info), ended, steps = env.reset(seed=1), False, 0
    while not ended:
        assert seen[env.fields["piece"]].sum() == 1
        seen, _, ended, _, info = env.step(info["action_mask"].argmax())
        steps += 1
    stats = env.report()["seats"][0]["stats"]
    assert (stats["pieces"], stats["place"]) == (steps, 3)


@pytest.mark.parametrize(
    ("game", "size", "shape"),
    [
        ("pong", 59, (540, 840, 3)),
        ("arkanoid", 510, (640, 560, 3)),
        ("tetris", 544, (288, 264, 3)),
    ],
)
def test_sizes_are_as_documented_and_the_picture_follows_play(game, size, shape):
    env = ArcadeEnv(game, render_mode="rgb_array")
    assert env.reset(seed=1)[0].shape == (size,)
    before = env.render()
    env.step(3)
    assert before.shape == shape
    assert (before != env.render()).any()
