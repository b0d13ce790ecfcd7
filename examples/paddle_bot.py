"""A bot for Pong and Arkanoid: it keeps its paddle level with the nearest ball.

Change `decide`. Standard output is for answers, so print your own notes with `file=sys.stderr`.
"""

from __future__ import annotations

import json
import sys
from typing import Literal, TypedDict


class Start(TypedDict):
    game: Literal["pong", "arkanoid"]
    mode: str
    seat: int


class Paddle(TypedDict):
    x: float
    y: float
    half_length: float
    max_speed: float
    score: int


class Ball(TypedDict):
    x: float
    y: float
    vx: float
    vy: float
    radius: float


class Observation(TypedDict):
    """The origin is the field's middle, with y up. Speeds are in units a second.

    Each game adds fields, such as Pong's `pick_ups` and Arkanoid's `bricks`. Print one to see them.
    """

    tick: int
    half_width: float
    half_height: float
    paddles: list[Paddle]
    balls: list[Ball]


class Label(TypedDict):
    at: tuple[float, float]
    text: str


class Intent(TypedDict, total=False):
    type: Literal["intent"]
    #: Where along its lane to take the paddle's centre.
    target: float | None
    fire: bool
    #: Ticks until the next observation, at 120 a second.
    every: int
    #: A drawing, for the window.
    lines: list[list[tuple[float, float]]]
    labels: list[Label]


def say(message: object) -> None:
    print(json.dumps(message), flush=True)


def decide(start: Start, seen: Observation) -> Intent:
    paddle = seen["paddles"][start["seat"]]
    lane: Literal["x", "y"]
    depth: Literal["x", "y"]
    lane, depth = ("y", "x") if start["game"] == "pong" else ("x", "y")
    if not seen["balls"]:
        return {"type": "intent", "target": 0}
    ball = min(seen["balls"], key=lambda ball: abs(ball[depth] - paddle[depth]))
    # A ball that meets the paddle off its middle leaves at an angle.
    lean = 18 if ball[lane] > 0 else -18
    return {
        "type": "intent",
        "target": ball[lane] + lean,
        "fire": True,
        "every": 4,
        "lines": [[(paddle["x"], paddle["y"]), (ball["x"], ball["y"])]],
        "labels": [{"at": (ball["x"], ball["y"] + 24), "text": "mine"}],
    }


def main() -> None:
    say({"type": "hello", "protocol": 1})
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            start: Start = message
        elif message["type"] == "observation":
            say(decide(start, message))
        elif message["type"] == "quit":
            return


if __name__ == "__main__":
    main()
