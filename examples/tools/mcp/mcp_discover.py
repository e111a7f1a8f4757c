#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["mcp>=2.4,<3"]
# ///
"""Discover which tools another MCP server offers, from its URL or its command.

Copy this file to .ai/tools/mcp/ and Kiwi runs it in place of its own discovery.

Usage:
    uv run mcp_discover.py --transport http --url http://localhost:3001/mcp
"""

import argparse
import asyncio
import json
import logging
import os
import re
import socket
import ssl
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx2
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

__version__ = "1.0.0"
__tool_type__ = "python"
__executor_id__ = "python_runtime"
__category__ = "mcp"
__overrides__ = True

Json = dict[str, Any]

# The seconds that a handshake gets at first. The wrong transport may simply never answer.
SSE_PATIENCE = 0.6
HTTP_PATIENCE = 3.0
# What a server says to the kind of request that its transport does not use.
WRONG_KIND = {400, 404, 405, 406, 415, 501}
UNSUPPORTED_PROTOCOL_VERSION = -32022

CODES = {"unauthorized": "unauthorized", "silent": "timeout", "invalid": "invalid_argument"}
HINTS = {
    "invalid": "Give a url, or a command with its args. auth is {type: bearer, token} or "
    "{type: api_key, header, key}; token_env or key_env names a variable instead.",
    "refused": "Start the server, or check the port in the URL.",
    "unknown_host": "Check the spelling of the host, and that this machine is online.",
    "tls": "Use http:// if the server has no TLS, or have this machine trust its certificate.",
    "unauthorized": "Pass auth, or the header that the server asks for.",
    "not_found": "Check the path. An MCP address usually ends in /mcp or /sse.",
    "not_mcp": "This may be the service's web page. An MCP address usually ends in /mcp or /sse.",
    "redirect": "Credentials never follow a redirect to another origin. Use the new address.",
    "missing_command": "Install it, or give its full path. Its arguments go in args.",
    "exited": "See stderr for why, and check its args and env.",
    "silent": "Check that it is an MCP server. One that is slow to start needs a longer timeout.",
}


@dataclass
class Fault(Exception):
    reason: str
    diagnosis: str
    details: Json = field(default_factory=dict)

    @property
    def is_mismatch(self) -> bool:
        return self.details.get("http_status") in WRONG_KIND


def silence() -> Fault:
    return Fault("silent", "The server stayed silent until the time-out.")


async def execute(
    transport: str | None = None,
    url: str | None = None,
    headers: dict[str, str] | None = None,
    auth: dict[str, str] | None = None,
    command: str | None = None,
    args: list[str] | None = None,
    env: dict[str, str] | None = None,
    cwd: str | None = None,
    timeout: float = 10,
) -> dict[str, Any]:
    """List a server's tools, over whichever transport it speaks."""
    # The SDK logs every failure, with the address and a traceback.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)
    deadline = asyncio.get_running_loop().time() + timeout
    is_local = command and (transport == "stdio" or not url)
    preferred = "stdio" if is_local else "sse" if transport == "sse" else "http"
    sent = dict(headers or {})
    try:
        if command and is_local:
            server = StdioServerParameters(command=command, args=args or [], env=env, cwd=cwd)
            worked, tools = "stdio", await ask_program(server, deadline)
        elif url and re.match(r"https?://[^/]", url, re.IGNORECASE):
            sent |= auth_header(auth or {})
            worked, tools = await find_transport(preferred, url, sent, deadline)
        else:
            raise Fault("invalid", "There is neither an HTTP url nor a command.")
    except Fault as fault:
        secrets = [
            value.removeprefix("Bearer ") for value in [*sent.values(), *(env or {}).values()]
        ]
        return failure(fault, secrets) | {
            "transport": preferred,
            **({"command": command} if is_local else {"url": shown(url or "")}),
            "headers": list(sent),
        }
    return {"success": True, "transport": worked, "tools": tools, "count": len(tools)}


def auth_header(auth: dict[str, str]) -> dict[str, str]:
    if not auth:
        return {}
    name = {"bearer": "token", "api_key": "key"}.get(auth.get("type", ""))
    variable = auth.get(f"{name}_env")
    secret = os.environ.get(variable) if variable else auth.get(name or "")
    if not secret:
        cause = f"The variable {variable} is not set." if variable else "auth is incomplete."
        raise Fault("invalid", cause)
    if name == "token":
        return {"Authorization": f"Bearer {secret}"}
    return {auth.get("header", "X-API-Key"): secret}


async def list_tools(
    connect: Callable[[], AbstractAsyncContextManager[Any]], mode: str = "legacy"
) -> list[Json]:
    tools: dict[str, Json] = {}
    try:
        async with Client(connect(), mode=mode) as client:
            cursors: list[str | None] = [None]
            while client.server_capabilities.tools is not None:
                page = await client.list_tools(cursor=cursors[-1])
                for tool in page.tools:
                    tools[tool.name] = {
                        "name": tool.name,
                        "description": tool.description or "",
                        "inputSchema": tool.input_schema,
                    }
                if not page.next_cursor or page.next_cursor in cursors:
                    break
                cursors.append(page.next_cursor)
    except Exception as error:
        # Only a server that has dropped the handshake is asked which protocol it speaks.
        codes = [cause.code for cause in causes(error) if isinstance(cause, MCPError)]
        if mode == "auto" or UNSUPPORTED_PROTOCOL_VERSION not in codes:
            raise
        return await list_tools(connect, "auto")
    return list(tools.values())


async def ask_program(server: StdioServerParameters, deadline: float) -> list[Json]:
    with tempfile.TemporaryFile("w+", errors="replace") as stderr:
        try:
            async with asyncio.timeout_at(deadline):
                return await list_tools(lambda: stdio_client(server, errlog=stderr))
        except TimeoutError:
            fault = silence()
        except OSError as error:
            cause = f"The command was not found, or cannot be started: {error}"
            fault = Fault("missing_command", cause)
        except (ExceptionGroup, MCPError) as error:
            said = str(list(causes(error))[-1])
            fault = Fault("rejected", f"The server speaks MCP, but failed: {said}")
            if "closed" in said.lower() or not said:
                fault = Fault("exited", "The server exited before it answered.")
        stderr.seek(0)
        fault.details["stderr"] = stderr.read()[-4000:].strip()
        raise fault


async def find_transport(
    preferred: str, url: str, headers: dict[str, str], deadline: float
) -> tuple[str, list[Json]]:
    # One at a time: some servers take no POST while a stream is open.
    # One that got no answer in its short turn has a second, with all the time that is left.
    turns = [("http", HTTP_PATIENCE), ("sse", SSE_PATIENCE)]
    if preferred == "sse":
        turns.reverse()
    faults: dict[str, Fault] = {}
    while turns:
        name, patience = turns.pop(0)
        outcome = await ask_address(name, url, headers, deadline, patience)
        if not isinstance(outcome, Fault):
            return name, outcome
        faults[name] = outcome
        # A 500 may only mean that the server has yet to notice that the stream was closed.
        is_unsettled = outcome.reason == "silent" or outcome.details.get("http_status") == 500
        if patience is not None and is_unsettled:
            turns.insert(len(turns) if name == "sse" or not faults.get("sse") else 0, (name, None))
    http, sse = faults["http"], faults["sse"]
    raise sse if http.is_mismatch and not sse.is_mismatch else http


async def ask_address(
    transport: str, url: str, headers: dict[str, str], deadline: float, patience: float | None
) -> list[Json] | Fault:
    # The SDK's errors do not keep the status, so it is noted on the way.
    answers: list[httpx2.Response] = []
    now = asyncio.get_running_loop().time()
    limit = asyncio.timeout_at(min(deadline, now + patience) if patience else deadline)

    async def note(response: httpx2.Response) -> None:
        if transport == "sse" or response.request.method == "POST":
            answers.append(response)
        # A second request shows that the first was understood.
        if len(answers) > 1 and not limit.expired():
            limit.reschedule(deadline)

    def http_client(**_: object) -> httpx2.AsyncClient:
        return httpx2.AsyncClient(headers=headers, timeout=None, event_hooks={"response": [note]})

    @asynccontextmanager
    async def streamable() -> AsyncIterator[Any]:
        async with http_client() as http, streamable_http_client(url, http_client=http) as streams:
            yield streams

    def sse() -> AbstractAsyncContextManager[Any]:
        return sse_client(url, httpx_client_factory=http_client)

    try:
        async with limit:
            return await list_tools(sse if transport == "sse" else streamable)
    except TimeoutError:
        return silence()
    except (ExceptionGroup, MCPError, httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
        return answer_fault(answers[-1], error) if answers else network_fault(error)


def causes(error: BaseException) -> Iterator[BaseException]:
    """The error, and all that lie below it."""
    yield error
    below = getattr(error, "exceptions", None) or [error.__cause__ or error.__context__]
    for cause in filter(None, below):
        yield from causes(cause)


def network_fault(error: Exception) -> Fault:
    found = list(causes(error))
    for cause in found:
        if isinstance(cause, ConnectionRefusedError):
            return Fault("refused", "The connection was refused: nothing listens at that address.")
        if isinstance(cause, socket.gaierror):
            return Fault("unknown_host", "Unknown host: DNS could not resolve its name.")
        if isinstance(cause, ssl.SSLError):
            return Fault("tls", f"The TLS handshake failed ({cause.reason}).")
    return Fault("network", f"The connection failed ({type(found[-1]).__name__}).")


def answer_fault(response: httpx2.Response, error: Exception) -> Fault:
    status = response.status_code
    details = {"http_status": status}
    if status in (401, 403):
        cause = "the credentials are missing or were not accepted"
        return Fault("unauthorized", f"HTTP {status}: {cause}.", details)
    if status == 404:
        return Fault("not_found", "HTTP 404: the host has nothing at this path.", details)
    if status >= 400:
        return Fault("http_error", f"HTTP {status}: {response.reason_phrase}.", details)
    if status >= 300:
        target = shown(response.headers.get("location", ""))
        return Fault("redirect", f"HTTP {status}: the server sends callers to {target}.", details)
    if "event-stream" in response.headers.get("content-type", "") or status == 202:
        return Fault("rejected", f"The server speaks MCP, but failed: {list(causes(error))[-1]}")
    return Fault("not_mcp", "The address answers, but what it serves is not MCP.")


def shown(url: str) -> str:
    """The address without a password or the values of its query."""
    return re.sub(r"([?&][^=&]*=)[^&]*", r"\1***", re.sub(r"//[^/?#]*@", "//", url[:500]))


def failure(fault: Fault, secrets: list[str]) -> Json:
    def masked(value: object) -> object:
        for secret in secrets:
            if isinstance(value, str) and len(secret) >= 6:
                value = value.replace(secret, "[secret]")
        return value

    fields = {
        "success": False,
        "error": f"Cannot use the MCP server. {fault.diagnosis}",
        "code": CODES.get(fault.reason, "unavailable"),
        "hint": HINTS.get(fault.reason, "See the server's own log, and try again."),
        "reason": fault.reason,
        "diagnosis": fault.diagnosis,
    }
    return {key: masked(value) for key, value in (fields | fault.details).items()}


def json_value(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        # argparse would repeat the text, which may hold a key.
        raise argparse.ArgumentTypeError("it is not JSON") from None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="List the tools of an MCP server, as JSON.")
    parser.add_argument("--transport", choices=["stdio", "http", "sse"], help="tried first")
    parser.add_argument("--url")
    parser.add_argument("--headers", type=json_value, help="a JSON object")
    parser.add_argument("--auth", type=json_value, help='as in {"type": "bearer", "token": "…"}')
    parser.add_argument("--command")
    parser.add_argument("--args", type=json_value, help="a JSON list")
    parser.add_argument("--env", type=json_value, help="a JSON object")
    parser.add_argument("--cwd")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for the whole attempt")
    result = asyncio.run(execute(**vars(parser.parse_args())))
    print(json.dumps(result, indent=2))
    sys.exit(0 if result["success"] else 1)
