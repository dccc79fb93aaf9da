"""The production server."""

import os
import socket
import threading
import time
from collections.abc import Callable

from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

# Granian's default is hundreds, each with a connection, which then time out on SQLite's lock.
THREADS = 4
# Counts open connections, and every phone keeps one.
BACKPRESSURE = 4096


def claim(host: str, port: int) -> str:
    """The address that `host` stands for. Raises OSError if the port cannot be had there.

    Granian shares a port with another Granian without a word, so this tries it first.
    """
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, _, _, _, address = min(found, key=lambda info: info[0] != socket.AF_INET)
    with socket.socket(family) as probe:
        # On Windows this option would allow the very sharing that the probe looks for.
        if os.name != "nt":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind(address)
    return str(address[0])


def run(address: str, port: int, workers: int, on_start: Callable[[], None]) -> None:
    # A database connection must not be carried into the forked workers.
    connections.close_all()
    server = Granian(
        "scorekeeper.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS,
        backpressure=BACKPRESSURE,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    )
    # Granian's start-up hook runs before any worker listens, too early to hand out the address.
    waiter = threading.Thread(target=_when_listening, args=(address, port, on_start), daemon=True)
    server.on_startup(waiter.start)
    server.serve()


def _when_listening(address: str, port: int, callback: Callable[[], None]) -> None:
    own_address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    while True:
        # Sleeping first keeps this thread out of the way while the workers are forked.
        time.sleep(0.05)
        with socket.socket(family) as probe:
            if probe.connect_ex((own_address, port)) == 0:
                break
    callback()
