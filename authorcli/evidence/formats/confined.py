"""Running a compiled reader in a process of its own, with limited memory.

A small PDF file or spreadsheet can ask for any amount of memory, and these libraries then abort.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from authorcli.errors import AuthorcliError
from authorcli.evidence.limits import MAX_READER_MEMORY, too_large


def confined(function: Callable[[bytes], Any], name: str, content: bytes) -> Any:
    """The function's result, as JSON holds it. Any error of its own is raised as a `ValueError`."""
    command = [sys.executable, "-P", "-m", __name__, function.__module__, function.__name__]
    done = subprocess.run(command, input=content, capture_output=True, check=False)
    if done.returncode:
        limit = too_large(name, MAX_READER_MEMORY, "is damaged, or unpacks to")
        raise AuthorcliError(limit) from ChildProcessError(done.stderr.decode(errors="replace"))
    result, error = json.loads(done.stdout)
    if error:
        raise ValueError(error)
    return result


def _serve(module: str, function: str) -> None:
    # Windows has no such limit, and macOS may refuse to set it.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_READER_MEMORY, MAX_READER_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    outcome: tuple[Any, str | None]
    try:
        outcome = getattr(import_module(module), function)(sys.stdin.buffer.read()), None
    except MemoryError:
        raise
    except Exception as error:
        outcome = None, str(error) or repr(error)
    sys.stdout.write(json.dumps(outcome, default=str))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
