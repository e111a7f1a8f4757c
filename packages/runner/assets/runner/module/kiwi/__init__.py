"""Calls the Kiwi that started this script, in its project and within its time limit.

Each function blocks its own thread only. `kiwi.aio` has the same for async code.
"""

from __future__ import annotations

from kiwi import _requests, aio
from kiwi._channel import call
from kiwi._error import Error

# Importing `typing` would take longer than many scripts do.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

__all__ = ["Error", "aio", "execute", "load", "run", "search"]


def search(query: str | None = None, **arguments: Any) -> dict[str, Any]:
    """The reply of the tool `search`, with its `results`."""
    return call(_requests.search(query, arguments))


def load(type: str, id: str, **arguments: Any) -> dict[str, Any]:
    """The reply of the tool `load`, with the whole `content`."""
    return call(_requests.load(type, id, arguments))


def execute(
    action: str = "",
    type: str = "",
    id: str = "",
    parameters: Mapping[str, Any] | None = None,
    /,
    **more: Any,
) -> dict[str, Any]:
    """The reply of any action, whose parameters are given as keywords, as a dict, or both."""
    return call(_requests.execute(action, type, id, parameters, more))


def run(
    type: str = "", id: str = "", inputs: Mapping[str, Any] | None = None, /, **more: Any
) -> Any:
    """Runs an item and gives its `result`, or if it has none, its text or what it printed."""
    return _requests.result_of(execute("run", type, id, inputs or {}, **more))
