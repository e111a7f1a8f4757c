"""The functions of `kiwi` for async code. Cancelling a task stops the work of its call."""

from __future__ import annotations

from kiwi import _requests
from kiwi._channel import call_async

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

__all__ = ["execute", "load", "run", "search"]


async def search(query: str | None = None, **arguments: Any) -> dict[str, Any]:
    """As `kiwi.search`."""
    return await call_async(_requests.search(query, arguments))


async def load(type: str, id: str, **arguments: Any) -> dict[str, Any]:
    """As `kiwi.load`."""
    return await call_async(_requests.load(type, id, arguments))


async def execute(
    action: str = "",
    type: str = "",
    id: str = "",
    parameters: Mapping[str, Any] | None = None,
    /,
    **more: Any,
) -> dict[str, Any]:
    """As `kiwi.execute`."""
    return await call_async(_requests.execute(action, type, id, parameters, more))


async def run(
    type: str = "", id: str = "", inputs: Mapping[str, Any] | None = None, /, **more: Any
) -> Any:
    """As `kiwi.run`."""
    return _requests.result_of(await execute("run", type, id, inputs or {}, **more))
