"""Each function's arguments as a request: the name of a tool, and that tool's arguments."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, Dict, Tuple

    Request = Tuple[str, Dict[str, Any]]


def search(query: str | None, arguments: dict[str, Any]) -> Request:
    return "search", {"query": query, **arguments}


def load(type: str, id: str, arguments: dict[str, Any]) -> Request:
    return "load", {"type": type, "id": id, **arguments}


def execute(
    action: str, type: str, id: str, given: Mapping[str, Any] | None, more: dict[str, Any]
) -> Request:
    """A keyword is the item's input, unless the argument of that name was left out."""
    named = {"action": action, "type": type, "id": id}
    target = {name: value or more.pop(name, None) for name, value in named.items()}
    if given is None:
        given = more.pop("parameters", None)
    if given is not None and not hasattr(given, "keys"):
        raise TypeError("An item's inputs have names: pass them as name=value, or as one dict.")
    return "execute", {**target, "parameters": {**(given or {}), **more}}


def result_of(reply: dict[str, Any]) -> Any:
    return next((reply[key] for key in ("result", "content", "stdout") if key in reply), None)
