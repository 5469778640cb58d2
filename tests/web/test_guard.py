"""The server's rules, on a site of two lines in this process."""

import io
import os
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, redirect_stdout
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from pattern_bounds.web.guard import MOST_BYTES
from pattern_bounds.web.server import listen, serve
from pattern_bounds.web.site import Download, GoTo, Site

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it stops the server with a signal")
SECRET = b"a personal record"


class Printed(io.StringIO):
    def __init__(self):
        super().__init__()
        self.is_flushed = threading.Event()

    def flush(self):
        self.is_flushed.set()


def visit(requests):
    """Gives what `requests` makes of a function that asks the server, and the numbers saved."""
    saved, printed = [], Printed()

    def save(form):
        saved.append(form.number("n", below=10))
        return GoTo("/")

    def client():
        assert printed.is_flushed.wait(60)
        address = urlsplit(printed.getvalue().strip())

        def ask(path="/", body=None, token=address.query, **headers):
            with closing(HTTPConnection(address.hostname, address.port, timeout=60)) as line:
                named = {name.replace("_", "-"): value for name, value in headers.items()}
                line.request("GET" if body is None else "POST", f"{path}?{token}", body, named)
                reply = line.getresponse()
                return reply.status, reply.read(), reply.headers

        try:
            return requests(ask, address)
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    site = Site(lambda form: Download("a.txt", "text/plain", [SECRET]), (), (save,))
    with listen(0) as listener, ThreadPoolExecutor(1) as pool, redirect_stdout(printed):
        assert listener.getsockname()[0] == "127.0.0.1"
        outcome = pool.submit(client)
        serve(site, listener, open_browser=False)
    return outcome.result(), saved


def test_every_request_needs_the_token_the_loopbacks_name_and_our_own_origin():
    def requests(ask, address):
        wrongs = [
            *({"token": token} for token in ("", "token=", "token=%C3%A9", address.query[:-1])),
            *({"Host": host} for host in ("example.test", "localhost.example.test:80", "")),
            *({"Origin": one} for one in ("null", "http://example.test", "http://127.0.0.1:1")),
        ]
        places = [("/",), ("/pages.js",), ("/pages.css",), ("/absent",), ("/save", "n=1")]
        return [ask(*place, **wrong) for wrong in wrongs for place in places]

    replies, saved = visit(requests)
    assert {status for status, _, _ in replies} == {403}
    assert not saved
    assert not any(SECRET in body for _, body, _ in replies)


def test_a_tunnels_port_is_welcome_and_no_reply_may_be_kept_or_framed():
    def requests(ask, address):
        tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
        return address.query, [ask(**tunnel), ask("/save", "n=7", **tunnel), ask(token="")]

    (token, replies), saved = visit(requests)
    assert ([status for status, _, _ in replies], saved) == ([200, 303, 403], [7])
    assert replies[0][1] == SECRET
    assert replies[1][2]["location"] == f"/?{token}"
    for _, _, headers in replies:
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert headers["cache-control"] == "no-store"
    assert visit(lambda ask, address: address.query)[0] != token


def test_a_request_that_is_large_or_malformed_saves_nothing():
    def requests(ask, address):
        return [
            ask("/save", "", Content_Length=str(MOST_BYTES + 1))[0],
            ask("/save", "", Transfer_Encoding="chunked")[0],
            ask("/save", token=f"{address.query}&n=1")[0],
            *(ask("/save", body)[0] for body in ("", "n=-1", "n=10", "n=%C2%B2", b"n=\xff")),
        ]

    assert visit(requests) == ([413, 411, 405, *[409] * 5], [])


@pytest.mark.parametrize("command", [("teach", "a.csv"), ("audit", "review", "folder", "--web")])
def test_a_busy_port_is_refused_before_any_work(pbound, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = pbound(*command, "--port", taken.getsockname()[1])
    assert outcome.status == 2
    assert "Give another --port" in outcome.err


def test_a_port_without_web_is_refused(pbound):
    assert "Add --web" in pbound("audit", "review", "folder", "--port", "8000").err
