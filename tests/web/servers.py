"""Starts pbound's servers and a browser for the tests."""

import multiprocessing
import os
import shutil
import signal
import sys

from pattern_bounds.cli.main import main

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
# Imported once for all the servers, which saves seconds at each start.
OURS = ("cli.command", "web.teach", "web.review", "patterns.audit.plot")
PRELOADED = ["pytest", "uvicorn.protocols.http.h11_impl", *(f"pattern_bounds.{m}" for m in OURS)]


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def _run(folder, arguments, output):
    os.chdir(folder)
    sys.stdout = open(output.fileno(), "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.argv = ["pbound", *arguments, "--no-open"]
    main()


class Served:
    """A command that serves pages, in a process of its own."""

    def __init__(self, folder, *arguments):
        processes = multiprocessing.get_context("forkserver")
        processes.set_forkserver_preload(PRELOADED)
        self._output, theirs = processes.Pipe(duplex=False)
        self.process = processes.Process(target=_run, args=(folder, arguments, theirs))
        self.process.start()
        theirs.close()
        with open(self._output.fileno(), encoding="utf-8", closefd=False) as printed:
            self.address = printed.readline().strip()
        assert self.address.startswith("http://127.0.0.1:"), self.stop()

    def stop(self, number=None):
        """Gives the exit status. With no signal's number, the process is killed."""
        if self.process.is_alive():
            os.kill(self.process.pid, number or signal.SIGKILL)
        self.process.join(60)
        self._output.close()
        return self.process.exitcode
