"""A bounded channel between threads."""

import numbers
import threading
from collections import deque
from collections.abc import Iterator
from typing import Any

from ._errors import BadTypeError, BadValueError


class _End:
    def __init__(self, channel: "_Channel") -> None:
        self._channel = channel

    def close(self) -> None:
        """Refuses further chunks. Those that were sent can still be received."""
        with self._channel.changed:
            self._channel.is_closed = True
            self._channel.changed.notify_all()


class Sender(_End):
    """The end of a channel that takes chunks."""

    def send(self, chunk: object) -> None:
        """Adds a chunk, once there is room for it."""
        if chunk is None:
            raise BadTypeError("send: None is not a chunk; close ends the channel")
        channel = self._channel
        with channel.changed:
            channel.changed.wait_for(
                lambda: channel.is_closed or len(channel.chunks) < channel.capacity
            )
            if channel.is_closed:
                raise BadValueError("send: the channel is closed")
            channel.chunks.append(chunk)
            channel.changed.notify_all()


class Receiver(_End):
    """The end of a channel that gives chunks. Iterating over it receives them all."""

    def recv(self) -> Any:
        """Waits for the next chunk. None once the channel is closed and empty."""
        channel = self._channel
        with channel.changed:
            channel.changed.wait_for(lambda: channel.is_closed or channel.chunks)
            channel.changed.notify_all()
            return channel.chunks.popleft() if channel.chunks else None

    def __iter__(self) -> Iterator[Any]:
        while (chunk := self.recv()) is not None:
            yield chunk


class _Channel:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.chunks: deque[object] = deque()
        self.is_closed = False
        self.changed = threading.Condition()


def open_channel(capacity: int) -> tuple[Sender, Receiver]:
    if not isinstance(capacity, numbers.Integral) or isinstance(capacity, bool):
        raise BadTypeError(
            f"a channel's capacity must be an integer, not {type(capacity).__name__}"
        )
    if capacity < 1:
        raise BadValueError(f"a channel's capacity must be 1 or more, not {capacity}")
    channel = _Channel(capacity)
    return Sender(channel), Receiver(channel)
