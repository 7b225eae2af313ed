"""The entry point. No fault exits with status 1, which `verify` uses for a finding."""

import atexit
import gc
import io
import os
import sys

from authorcli.cli.status import FAILED, INTERRUPTED, PIPE_CLOSED, Finished, complain
from authorcli.errors import AuthorcliError


def main() -> None:
    # With standard error closed, `print` would put warnings among the results.
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace"
        )
    # Parses and libraries are many long-lived objects, which frequent collections only revisit.
    gc.set_threshold(200_000, 20, 100)
    # Python's last step on exit frees memory, which crashes threads that Ctrl-C left computing.
    # Exit handlers run in reverse order, so this one skips that step after all the others have run.
    atexit.register(os._exit, INTERRUPTED)
    if (status := _run()) == INTERRUPTED:
        gc.collect()
    else:
        atexit.unregister(os._exit)
        gc.freeze()
    sys.exit(status)


def _run() -> int:
    try:
        if sys.stdout is None:
            raise AuthorcliError("Standard output is closed; send it to a file, or to /dev/null.")
        from authorcli.cli.app import app

        app(prog_name="authorcli")
    except SystemExit as finished:
        # typer and rich exit with 1 when a pipe closes or input ends under them.
        return _failure(finished.__context__) if finished.code == 1 else int(finished.code or 0)
    except Finished as finished:
        return finished.status
    except BaseException as error:
        return _failure(error)
    return 0


def _failure(error: BaseException | None) -> int:
    if isinstance(error, KeyboardInterrupt):
        return INTERRUPTED
    if not isinstance(error, BrokenPipeError):
        if "--debug" in sys.argv:
            import traceback

            traceback.print_exception(error)
        complain(_explain(error))
    # Python flushes stdout once more on its way out, and would report the same fault again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return PIPE_CLOSED if isinstance(error, BrokenPipeError) else FAILED


def _explain(error: BaseException | None) -> str:
    if isinstance(error, AuthorcliError):
        return str(error)
    if isinstance(error, OSError):
        name, cause = error.filename or "A file", error.strerror or error
        return f"{name} cannot be used ({cause}); check permissions and free space."
    if isinstance(error, MemoryError):
        return "The machine ran out of memory; use fewer --jobs, or less text."
    return f"This is a bug ({error!r}); run again with --debug and report what it prints."


if __name__ == "__main__":
    main()
