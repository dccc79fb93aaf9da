"""The ASGI application of one worker. Only waiting is async: Django runs on a few threads."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.db import connection

from games.web import errors
from games.web.heavy import NO_ROOM, SHARES_WITH_TAPS
from games.web.middleware import MAX_UPLOAD_BYTES
from scorekeeper.serving.aside import Aside
from scorekeeper.serving.handler import Reply, Scope, answer
from scorekeeper.serving.hub import Hub

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

# Each has a database connection. More would only take turns at the interpreter.
THREADS = 2
# About two seconds of taps. A phone gives up on an answer after eight.
MAX_WAITING = 150
MAX_HELD = 3000


class Busy(Exception):
    """The server is past its capacity."""


class Application:
    def __init__(self) -> None:
        self.readers = ThreadPoolExecutor(THREADS)
        # SQLite takes one writer at a time, and keeps no queue for the others.
        self.writers = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else THREADS)
        self.hub = Hub()
        self.aside = Aside()
        self.waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (body := await _whole_body(scope, receive)) is None:
            return
        try:
            reply = await self._in_a_thread(scope, body, SHARES_WITH_TAPS)
            if reply.queue:
                aside = await self.aside.answer(reply.queue, scope, body, receive)
                reply = aside or await self._in_a_thread(scope, body, NO_ROOM)
            if reply.follower and len(self.hub) >= MAX_HELD:
                raise Busy
        except Busy:
            reply = Reply.of(errors.busy(ASGIRequest(scope, BytesIO())))
        await send(
            {"type": "http.response.start", "status": reply.status, "headers": reply.headers}
        )

        async def send_part(part: bytes) -> None:
            await send({"type": "http.response.body", "body": part, "more_body": True})

        if reply.follower:
            await self.hub.hold(reply.follower, send_part, hung_up=receive())
        await send({"type": "http.response.body", "body": reply.body})

    async def _in_a_thread(self, scope: Scope, body: bytes, mark: str) -> Reply:
        if self.waiting >= MAX_WAITING:
            raise Busy
        self.waiting += 1
        try:
            marked = {**scope, mark: True}
            threads = self.writers if scope["method"] == "POST" else self.readers
            return await asyncio.wrap_future(threads.submit(answer, marked, body))
        finally:
            self.waiting -= 1


async def _whole_body(scope: Scope, receive: Receive) -> bytes | None:
    """The request's body, so that a slow phone holds no thread. None if it was cut off."""
    length = int(dict(scope["headers"]).get(b"content-length", 0))
    if length > MAX_UPLOAD_BYTES:
        # Django refuses it by its header.
        return b""
    body, more = bytearray(), True
    while more and len(body) <= length:
        message = await receive()
        body += message.get("body", b"")
        more = message.get("more_body", False)
    # Django reads no body that comes without a length.
    return bytes(body[:length]) if len(body) >= length else None
