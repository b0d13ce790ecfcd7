"""A bot for Pong and Arkanoid: it keeps its paddle level with the nearest ball.

arcade watch pong --seat "exec:python3 examples/paddle_bot.py" --seat rookie
"""

import json
import sys
from typing import Any

Message = dict[str, Any]


def say(message: Message) -> None:
    print(json.dumps(message), flush=True)


def decide(start: Message, seen: Message) -> Message:
    paddle = seen["paddles"][start["seat"]]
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
        "lines": [[[paddle["x"], paddle["y"]], [ball["x"], ball["y"]]]],
        "labels": [{"at": [ball["x"], ball["y"] + 24], "text": "mine"}],
    }


def main() -> None:
    say({"type": "hello", "protocol": 1})
    start: Message = {}
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            start = message
        elif message["type"] == "observation":
            say(decide(start, message))
        elif message["type"] == "quit":
            return


if __name__ == "__main__":
    main()
