"""A bot for the Tetris Bot Protocol: it drops each piece low, where it covers no gap.

Change `cost`. Standard output is for answers, so print your own notes with `file=sys.stderr`.
"""

import json
import sys
from typing import Literal, TypedDict

#: Each (x, y), from the bottom left corner of a well that is 10 wide.
Cells = set[tuple[int, int]]


class Place(TypedDict):
    """A piece, the way that it faces, and where its centre is."""

    type: str
    orientation: str
    x: int
    y: int


class Move(TypedDict):
    location: Place
    spin: Literal["none", "mini", "full"]


# The cells of each piece round its centre, facing north.
SHAPES = {
    "I": {(-1, 0), (0, 0), (1, 0), (2, 0)},
    "O": {(0, 0), (1, 0), (0, 1), (1, 1)},
    "T": {(-1, 0), (0, 0), (1, 0), (0, 1)},
    "L": {(-1, 0), (0, 0), (1, 0), (1, 1)},
    "J": {(-1, 0), (0, 0), (1, 0), (-1, 1)},
    "S": {(-1, 0), (0, 0), (0, 1), (1, 1)},
    "Z": {(-1, 1), (0, 1), (0, 0), (1, 0)},
}
ORIENTATIONS = ["north", "east", "south", "west"]


def say(message: object) -> None:
    print(json.dumps(message), flush=True)


def cells(place: Place) -> Cells:
    shape = SHAPES[place["type"]]
    for _ in range(ORIENTATIONS.index(place["orientation"])):
        shape = {(dy, -dx) for dx, dy in shape}
    return {(place["x"] + dx, place["y"] + dy) for dx, dy in shape}


def fits(board: Cells, place: Place) -> bool:
    return all(0 <= x < 10 and y >= 0 and (x, y) not in board for x, y in cells(place))


def lock(board: Cells, place: Place) -> Cells:
    board = board | cells(place)
    full = {y for _, y in board if all((x, y) in board for x in range(10))}
    return {(x, y - sum(row < y for row in full)) for x, y in board if y not in full}


def cost(board: Cells) -> int:
    heights = [max((y + 1 for x, y in board if x == at), default=0) for at in range(10)]
    holes = sum(heights) - len(board)
    bumps = sum(abs(heights[x] - heights[x + 1]) for x in range(9))
    return 3 * sum(heights) + 5 * holes + bumps


def suggest(board: Cells, piece: str) -> list[Move]:
    places = []
    for orientation in ORIENTATIONS:
        for x in range(10):
            place: Place = {
                "type": piece,
                "orientation": orientation,
                "x": x,
                "y": 19,
            }
            if fits(board, place):
                while fits(board, {**place, "y": place["y"] - 1}):
                    place["y"] -= 1
                places.append(place)
    places.sort(key=lambda place: cost(lock(board, place)))
    return [{"location": place, "spin": "none"} for place in places]


def main() -> None:
    say(
        {
            "type": "info",
            "name": "example",
            "version": "1",
            "author": "",
            "features": [],
        }
    )
    board: Cells = set()
    queue: list[str] = []
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "rules":
            say({"type": "ready"})
        elif message["type"] == "start":
            rows = enumerate(message["board"])
            board = {(x, y) for y, row in rows for x, cell in enumerate(row) if cell}
            queue = message["queue"]
        elif message["type"] == "suggest":
            say({"type": "suggestion", "moves": suggest(board, queue[0])})
        elif message["type"] == "play":
            board = lock(board, message["move"]["location"])
            queue.pop(0)
        elif message["type"] == "new_piece":
            queue.append(message["piece"])
        elif message["type"] == "quit":
            return


if __name__ == "__main__":
    main()
