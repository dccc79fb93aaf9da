"""The held requests of one process, and the task that finds out what to tell them."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

from games.web.live import Feed, Follower

LOOK_SECONDS = 0.1
# A phone that hears nothing for twice as long says that it is not live.
SIGN_OF_LIFE_SECONDS = 5

Topic = tuple[Feed, int]
T = TypeVar("T")
logger = logging.getLogger("games")


class Line:
    """One held request. It keeps only the latest message, so a slow phone costs no memory."""

    def __init__(self, follower: Follower) -> None:
        self.follower = follower
        self.mark: object = object()
        """The feed's mark when this line was last brought up to date."""
        self.told_at = 0.0
        self.message: str | None = ""
        """An empty one is a sign of life, and None ends the request."""
        self.has_message = asyncio.Event()

    def tell(self, message: str | None) -> None:
        if self.message is not None and message != "":
            self.message = message
        self.told_at = time.monotonic()
        self.has_message.set()


class Hub:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._lines: dict[Topic, set[Line]] = defaultdict(set)
        self._updating: dict[Topic, asyncio.Task[None]] = {}
        self._watcher: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return sum(map(len, self._lines.values()))

    async def hold(
        self, follower: Follower, send: Callable[[bytes], Awaitable[None]], hung_up: Awaitable[Any]
    ) -> None:
        """Send server-sent events, until the phone hangs up or may no longer follow."""
        topic, line = (follower.feed, follower.key), Line(follower)
        self._lines[topic].add(line)
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        listening = asyncio.ensure_future(hung_up)
        listening.add_done_callback(lambda _: line.tell(None))
        try:
            while await line.has_message.wait() and line.message is not None:
                event, line.message = line.message.replace("\n", "\ndata:"), ""
                line.has_message.clear()
                await send(f"data:{event}\n\n".encode())
        finally:
            listening.cancel()
            self._lines[topic].discard(line)
            if not self._lines[topic]:
                del self._lines[topic]

    async def _watch(self) -> None:
        while self._lines:
            keys: dict[Feed, list[int]] = defaultdict(list)
            for feed, key in self._lines:
                keys[feed].append(key)
            looks = (self._look(feed, own) for feed, own in keys.items())
            await asyncio.gather(asyncio.sleep(LOOK_SECONDS), *looks)

    async def _look(self, feed: Feed, keys: list[int]) -> None:
        marks = await self._in_the_thread(feed.marks, keys)
        quiet_since = time.monotonic() - SIGN_OF_LIFE_SECONDS
        for key in keys:
            topic, mark = (feed, key), marks and marks.get(key)
            lines = self._lines.get(topic, set())
            if not mark:
                for line in lines:
                    line.tell(None)
            elif topic not in self._updating:
                if behind := [line for line in lines if line.mark != mark]:
                    self._updating[topic] = asyncio.create_task(self._update(topic, behind, mark))
                for line in lines:
                    if line.told_at < quiet_since:
                        line.tell("")

    async def _update(self, topic: Topic, lines: Collection[Line], mark: object) -> None:
        feed, key = topic
        messages = await self._in_the_thread(feed.messages, key, [line.follower for line in lines])
        for line in lines:
            line.mark = mark
            line.tell((messages or {}).get(line.follower))
        del self._updating[topic]

    async def _in_the_thread(self, work: Callable[..., T], *arguments: Any) -> T | None:
        """What `work` gives, or None if it fails. Its phones then ask again, and learn why."""

        def guarded() -> T | None:
            try:
                return work(*arguments)
            except Error:
                connection.close()
            except Exception:
                logger.exception("A live update failed.")
            return None

        return await asyncio.wrap_future(self._thread.submit(guarded))
