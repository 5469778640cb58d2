"""A site in; a server on the loopback out, which runs until Ctrl-C or SIGTERM."""

import os
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from pattern_bounds.errors import InputError
from pattern_bounds.web.guard import Guard
from pattern_bounds.web.site import Site, application

HOST = "127.0.0.1"
# Seconds that a thread which computes may keep the interpreter from one which answers a request.
# A request needs it back dozens of times, and Python's default is 0.005.
SWITCH_INTERVAL = 0.0005
SECONDS_TO_STOP = 3


def listen(port: int) -> socket.socket:
    """Call it before the slow work, so that a busy port is refused at once."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. Give another --port, "
            "or leave it out for a free one."
        ) from None


def serve(site: Site, listener: socket.socket, *, open_browser: bool) -> None:
    token = secrets.token_urlsafe(24)
    address = f"http://{HOST}:{listener.getsockname()[1]}/?token={token}"
    # Small replies would otherwise wait 40 ms for the browser to acknowledge their headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        Guard(application(site, token), token),
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=SECONDS_TO_STOP,
    )
    server = uvicorn.Server(config)
    with _as_a_server(server):
        print("Open this address, and press Ctrl-C here when you are done:", file=sys.stderr)
        print(address, flush=True)
        if open_browser and _has_a_screen():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run([listener])


def _has_a_screen() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    named = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, named))


@contextmanager
def _as_a_server(server: uvicorn.Server) -> Iterator[None]:
    """Ctrl-C is the ordinary end, and a tab that closes in mid-reply must not end the process."""
    handlers: dict[int, object] = dict.fromkeys((signal.SIGINT, signal.SIGTERM), server.handle_exit)
    if hasattr(signal, "SIGPIPE"):
        handlers[signal.SIGPIPE] = signal.SIG_IGN
    earlier = {number: signal.signal(number, new) for number, new in handlers.items()}  # type: ignore[arg-type]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        for number, handler in earlier.items():
            signal.signal(number, handler)
