import time
from contextlib import closing
from http.client import HTTPConnection


def milliseconds(server, path, headers=None, body=None):
    """From connecting to the last byte of a gzipped answer."""
    started = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        headers = {"Accept-Encoding": "gzip"} | (headers or {})
        connection.request("POST" if body else "GET", path, body, headers)
        response = connection.getresponse()
        response.read()
    assert response.status == 200, f"{path} answered {response.status}"
    return (time.perf_counter() - started) * 1000
