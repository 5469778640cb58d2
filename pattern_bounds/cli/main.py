"""The entry point: runs a command and turns however it ends into an exit status."""

import gc
import signal
import sys
from contextlib import suppress

from pattern_bounds.cli.console import spell_out_signs
from pattern_bounds.cli.status import BAD_INPUT, BUG, INTERRUPTED, tell
from pattern_bounds.errors import InputError


def main() -> None:
    if hasattr(signal, "SIGPIPE"):
        # A closed pipe then ends the process quietly, as it ends cat.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # As an exception, so that temporary files are removed and the terminal is restored.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    spell_out_signs(sys.stdout, sys.stderr)
    # Imports make many lasting objects, and searching them for cycles is much of a short run.
    gc.set_threshold(200_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    try:
        try:
            _dispatch(arguments)
        finally:
            sys.stdout.flush()
    except SystemExit as ending:
        return int(ending.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except InputError as error:
        tell("error", str(error))
        return BAD_INPUT
    except MemoryError:
        tell("error", "The run needs more memory than there is. Use fewer rows or candidates.")
        return BAD_INPUT
    except OSError as error:
        # Reading and saving name their own files, so this is standard output.
        tell("error", f"Cannot write the result: {error.strerror}. Send it somewhere else.")
        with suppress(OSError):
            sys.stdout.close()
        return BAD_INPUT
    except Exception:
        import traceback

        traceback.print_exc()
        tell("bug", "pbound failed, through no fault of the input. Please report the lines above.")
        return BUG
    return 0


def _dispatch(arguments: list[str]) -> None:
    from pattern_bounds.cli.overview import WORDS, overview_app, run_command

    if arguments and arguments[0] in WORDS:
        run_command(arguments[0], arguments[1:])
    else:
        overview_app()(args=arguments, prog_name="pbound")
