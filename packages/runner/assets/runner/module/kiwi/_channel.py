"""Sends calls on one pipe, and hands out the answers that come on another.

A line is a call's number, a space and JSON. A number alone cancels that call.
"""

from __future__ import annotations

import _thread
import os
import sys
from itertools import count

from kiwi._error import Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kiwi._requests import Request

CALLS, ANSWERS = 5, 6
GONE = b'{"error":{"error":"Kiwi has ended.","code":"cancelled","hint":"Run the script again."}}'

numbers = count(1)
waiting: dict[int, Callable[[bytes], object]] = {}
writing = _thread.allocate_lock()
unsent = bytearray()
is_listening = False


def runner() -> Any:
    found = sys.modules.get("kiwi_runner")
    if found is None or found.PID != os.getpid():
        raise Error(
            "Only the process that Kiwi started can call it.",
            "unsupported",
            "Make the call there, from as many threads as you like, and pass the values on.",
        )
    return found


def deliver(number: int, answer: bytes) -> None:
    receive = waiting.pop(number, None)
    if receive:
        receive(answer)


def listen() -> None:
    global is_listening
    parts: list[bytes] = []
    try:
        # Unbuffered, since Python cannot end while a thread holds a file's lock.
        while chunk := os.read(ANSWERS, 1 << 18):
            *ends, rest = chunk.split(b"\n")
            for end in ends:
                number, _, answer = b"".join([*parts, end]).partition(b" ")
                parts = []
                deliver(int(number), answer)
            parts.append(rest)
    except OSError:
        pass
    with writing:
        is_listening = False
        for number in list(waiting):
            deliver(number, GONE)


def write(line: bytes) -> None:
    """What a signal kept from being written goes first, so that no line is cut in two."""
    global is_listening
    with writing:
        if not is_listening:
            _thread.start_new_thread(listen, ())
            is_listening = True
        unsent.extend(line)
        while unsent:
            del unsent[: os.write(CALLS, unsent)]


def start(number: int, request: Request, receive: Callable[[bytes], object]) -> None:
    text = runner().to_json(request).encode("utf-8", "backslashreplace")
    waiting[number] = receive
    write(b"%d %s\n" % (number, text))


def cancel(number: int) -> None:
    if waiting.pop(number, None):
        write(b"%d\n" % number)


def reply_in(number: int, answer: bytes) -> dict[str, Any]:
    fields = runner().from_json(answer)
    if "reply" in fields:
        return fields["reply"]
    details = fields["error"]
    error = Error(details.pop("error"), details.pop("code"), details.pop("hint"), details)
    error._call = number
    raise error


def call(request: Request) -> dict[str, Any]:
    number, answers, answered = next(numbers), [], _thread.allocate_lock()

    def receive(answer: bytes) -> None:
        answers.append(answer)
        answered.release()

    answered.acquire()
    try:
        start(number, request, receive)
        answered.acquire()
    finally:
        cancel(number)
    return reply_in(number, answers[0])


async def call_async(request: Request) -> dict[str, Any]:
    import asyncio

    number, loop = next(numbers), asyncio.get_running_loop()
    answered: asyncio.Future[bytes] = loop.create_future()

    def receive(answer: bytes) -> None:
        try:
            loop.call_soon_threadsafe(lambda: answered.done() or answered.set_result(answer))
        except RuntimeError:
            # Its loop has closed, so nobody waits.
            pass

    try:
        start(number, request, receive)
        answer = await answered
    finally:
        cancel(number)
    return reply_in(number, answer)


def report_uncaught(error: BaseException) -> None:
    """So that the run's own error has the code and the hint of the call that ended it."""
    while getattr(error, "exceptions", None):
        error = error.exceptions[0]  # type: ignore[attr-defined]
    if isinstance(error, Error) and error._call:
        write(b"%d uncaught\n" % error._call)
