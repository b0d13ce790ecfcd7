"""Checks an environment's options, and words them for the native module."""

import json
import math
import os
from collections.abc import Sequence
from numbers import Integral, Real


def terms(
    game: str,
    agents: int,
    /,
    *,
    mode: str | None = None,
    opponent: str | Sequence[str] | None = None,
    seat: int = 0,
    controls: str | None = None,
    ticks_per_step: int | None = None,
    max_seconds: float = 3600,
    **settings: object,
) -> str:
    """The terms of a match as JSON. `settings` are the command line's, such as `rules`."""
    opponents = opponent if isinstance(opponent, list | tuple) else [opponent]
    for name, text in [("game", game), ("mode", mode), ("controls", controls)]:
        _check_text(name, text)
    for each in opponents:
        _check_text("opponent", each)
    if not isinstance(max_seconds, Real) or not math.isfinite(max_seconds):
        raise TypeError(f"max_seconds takes a number, not {max_seconds!r}")
    if ticks_per_step is not None:
        ticks_per_step = whole("ticks_per_step", ticks_per_step)
    # Pong alone is only practice against a wall.
    if mode is None and game.lower() == "pong":
        mode = "versus"
    given = {name: _flag(it) for name, it in settings.items() if it is not None}
    return json.dumps(
        {
            "game": game,
            "agents": agents,
            "mode": mode,
            "opponents": [name for name in opponents if name is not None],
            "seat": whole("seat", seat),
            "controls": controls,
            "ticks_per_step": ticks_per_step,
            "max_seconds": float(max_seconds),
            "settings": given,
        },
        sort_keys=True,
    )


def whole(name: str, value: object, below: int = 2**31) -> int:
    """`value`, which has to be a whole number from 0."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} takes a whole number, not {value!r}")
    if not 0 <= int(value) < below:
        raise ValueError(f"{name} takes a number from 0 to {below - 1}, not {value}")
    return int(value)


def _check_text(name: str, value: object) -> None:
    if value is not None and not isinstance(value, str):
        raise TypeError(f"{name} takes a name, not {value!r}")


def _flag(value: object) -> str:
    """A value as the command line has it. A list has one for each seat."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ",".join(map(_flag, value))
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
