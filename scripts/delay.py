"""A proxy on loopback that makes a server seem far away, for trying online play.

python3 scripts/delay.py SERVER_PORT [PORT]

It prints its own address. There and back takes 150 ms, each way varies by up to
30 ms, and nothing passes for 500 ms in every 20 s.
"""

import asyncio
import contextlib
import random
import sys
import time
from functools import partial

ONE_WAY, JITTER = 0.075, 0.030
STALL, STALL_EVERY = 0.5, 20.0


def arrival(sent: float, phase: float) -> float:
    stalled = max(0.0, STALL - (sent + phase) % STALL_EVERY)
    return sent + stalled + ONE_WAY + random.uniform(-JITTER, JITTER)


async def carry(
    source: asyncio.StreamReader, sink: asyncio.StreamWriter, phase: float
) -> None:
    """One way of a connection, in order. The end of it is delayed like the rest."""
    on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue(1000)

    async def take() -> None:
        with contextlib.suppress(OSError):
            while data := await source.read(65536):
                await on_the_way.put((arrival(time.monotonic(), phase), data))
        await on_the_way.put((arrival(time.monotonic(), phase), b""))

    taking = asyncio.create_task(take())
    with contextlib.suppress(OSError), contextlib.closing(sink):
        while True:
            due, data = await on_the_way.get()
            await asyncio.sleep(due - time.monotonic())
            if not data:
                break
            sink.write(data)
            await sink.drain()
    taking.cancel()


async def connect(
    port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    with contextlib.suppress(OSError), contextlib.closing(writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        phase = random.uniform(0, STALL_EVERY)
        await asyncio.gather(
            carry(reader, far_writer, phase), carry(far_reader, writer, phase)
        )


async def serve(server_port: int, port: int = 0) -> None:
    proxy = await asyncio.start_server(partial(connect, server_port), "127.0.0.1", port)
    print(f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/", flush=True)
    await proxy.serve_forever()


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(serve(*map(int, sys.argv[1:])))
