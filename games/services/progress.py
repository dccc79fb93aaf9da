"""How far long work has got. The work counts its games, and a page or a terminal shows that."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import timedelta
from typing import TypeVar

from django.db import Error, connection
from django.utils import timezone

from games.models import Job

_REPORT_SECONDS = 0.7
_job: ContextVar[Job] = ContextVar("job")
T = TypeVar("T")


def counted(games: Iterable[T], step: Job.Step, total: int) -> Iterator[T]:
    """The games, counted for whoever is watching."""
    job = _job.get(Job())
    job.step, job.done, job.total = step, 0, total
    for game in games:
        yield game
        job.done += 1


@contextmanager
def watched(job: Job, report: Callable[[Job], object]) -> Iterator[None]:
    """Report on the work inside, now and then and at its end.

    That happens in a thread of its own, as the work may be in a transaction that nobody else sees.
    """
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(_REPORT_SECONDS):
            report(job)
        job.step = Job.Step.DONE
        report(job)
        connection.close()

    token, watcher = _job.set(job), threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
        _job.reset(token)


def store(job: Job) -> None:
    """Store a job's progress, as its page may ask another server. A failure stops no work."""
    with suppress(Error):
        if not job.pk:
            Job.objects.filter(made_at__lt=timezone.now() - timedelta(hours=1)).delete()
        job.save()
