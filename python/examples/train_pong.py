"""Trains a Pong policy with Stable-Baselines3, exports it, and puts it on the ladder.

pip install ./python stable-baselines3 onnx
python python/examples/train_pong.py
"""

import argparse
import shutil
import subprocess
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

import arcade_envs  # noqa: F401


class Pong(VecEnv):  # type: ignore[misc]
    """The native vector environment, in the form that Stable-Baselines3 has for one."""

    def __init__(self, count: int) -> None:
        self.envs = gymnasium.make_vec(
            "arcade/Pong-v0", count, opponent="casual", autoreset_mode="same_step"
        )
        super().__init__(
            count, self.envs.single_observation_space, self.envs.single_action_space
        )

    def reset(self) -> Any:
        return self.envs.reset(seed=self._seeds)[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        seen, rewards, ended, cut, info = self.envs.step(self.actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(ended | cut):
            infos[index]["terminal_observation"] = info["final_obs"][index]
            infos[index]["TimeLimit.truncated"] = cut[index]
        return seen, rewards, ended | cut, infos

    def get_attr(self, *_: object, **__: object) -> list[None]:
        return [None] * self.num_envs

    close = set_attr = env_method = env_is_wrapped = get_attr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=5_000_000)
    parser.add_argument("--out", default="pong.onnx")
    arguments = parser.parse_args()

    # A network this small is quickest on one thread.
    torch.set_num_threads(1)
    model = PPO(
        "MlpPolicy",
        VecMonitor(Pong(256)),
        learning_rate=lambda left: 2e-3 * left,
        n_steps=128,
        batch_size=2048,
        n_epochs=4,
        gamma=0.985,
        ent_coef=0.005,
        seed=1,
        device="cpu",
        verbose=1,
    ).learn(arguments.steps, log_interval=10)

    # From an observation to a score for each action, which the window shows as odds.
    policy = model.policy
    scores = torch.nn.Sequential(policy.mlp_extractor.policy_net, policy.action_net)
    example = torch.zeros(1, *model.observation_space.shape)
    torch.onnx.export(scores, (example,), arguments.out, dynamo=False)

    rate = ["arcade", "rate", "pong", "--seat", f"model:{arguments.out}"]
    print(*rate, flush=True)
    if shutil.which("arcade"):
        subprocess.run(rate, check=True)


if __name__ == "__main__":
    main()
