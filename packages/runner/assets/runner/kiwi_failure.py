"""Describes an exception for kiwi_runner.py."""

from __future__ import annotations

import linecache
import os
import traceback

HERE = os.path.dirname(__file__)
# The server cuts text to size only after it has masked secrets, which a cut could halve.
LONGEST = 20_000
MOST_PIECES = 60


def describe(error: BaseException, job: dict) -> dict[str, object]:
    path, source = job["path"], job["source"]
    # Quotes the text that ran, whatever the file holds by now.
    linecache.cache[path] = (len(source), None, [f"{line}\n" for line in source.split("\n")], path)
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if not frame.filename.startswith(HERE + os.sep)]
    own = [at for at, frame in enumerate(frames) if frame.filename == path]
    report.stack[:] = frames[own[0] if own else 0 :]

    name = type(error).__name__
    found: dict[str, object] = {
        "message": (f"{name}: {report}" if str(report) else name)[:LONGEST],
        "traceback": [piece[:LONGEST] for piece in report.format()][-MOST_PIECES:],
    }
    if own:
        found["line"] = frames[own[-1]].lineno
    if isinstance(error, SyntaxError) and error.filename == path:
        found.update(kind="syntax", message=error.msg, line=error.lineno)
    elif isinstance(error, ModuleNotFoundError) and error.name:
        found.update(module=error.name)
    elif type(error).__module__ == "kiwi_values":
        found.update(kind="argument", message=str(error)[:LONGEST])
    return found
