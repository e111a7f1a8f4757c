from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Error(Exception):
    """A call that failed. `code` and `hint` are the reply's, and `details` has its other fields."""

    __module__ = "kiwi"
    # Tells Kiwi which call it was, if nothing catches this.
    _call: int | None = None

    def __init__(
        self,
        message: str,
        code: str = "run_failed",
        hint: str = "",
        details: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.hint = hint
        self.details = details or {}
