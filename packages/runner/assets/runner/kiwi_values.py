"""Converts between JSON and the values that it has no form for, for kiwi_runner.py."""

from __future__ import annotations

import base64
import dataclasses
import datetime
import decimal
import enum
import io
import math
import os
import pathlib
import uuid
from collections.abc import Callable, Iterable, Mapping
from typing import Any


class WrongArgumentError(ValueError):
    """A caller's value does not fit the class that its parameter is annotated with."""


def to_bytes(value: object) -> bytes:
    """The reverse of `simplified_bytes`."""
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, dict) and list(value) == ["base64"]:
        return base64.b64decode(value["base64"], validate=True)
    raise ValueError('it takes text, or {"base64": ...}')


BUILDERS: dict[str, Callable[[Any], object]] = {
    "path": lambda text: pathlib.Path(text).expanduser(),
    "date": datetime.date.fromisoformat,
    "time": datetime.time.fromisoformat,
    "datetime": lambda text: datetime.datetime.fromisoformat(text.replace("Z", "+00:00")),
    "decimal": decimal.Decimal,
    "uuid": uuid.UUID,
    "bytes": to_bytes,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
}


def member_of(name: str, value: object, script: object) -> object:
    """An Enum's member, by its value or its name. For any other class the value stays as it is."""
    kind: Any = script
    for part in name.split("."):
        kind = getattr(kind, part.strip(), None)
    if not isinstance(kind, enum.EnumMeta):
        return value
    members: Mapping[str, Any] = kind.__members__
    try:
        return kind(value)
    except ValueError:
        for key, member in members.items():
            if str(value) in (key, str(member.value)):
                return member
    raise ValueError(f"it takes {', '.join(repr(member.value) for member in members.values())}")


def build_arguments(builds: dict[str, str], positional: list, named: dict, script: object) -> None:
    for name, kind in builds.items():
        holder, key = (positional, int(name)) if name.isdigit() else (named, name)
        if (holder is named and key not in named) or holder[key] is None:
            continue
        own = kind.partition("class ")[2]
        try:
            value = holder[key]
            holder[key] = member_of(own, value, script) if own else BUILDERS[kind](value)
        except (ArithmeticError, TypeError, ValueError) as error:
            problem = f'The input "{name}" is no valid {own or kind}: {error}'
            raise WrongArgumentError(problem) from None


def simplified_number(value: float) -> object:
    if isinstance(value, int):
        # Through Decimal, which has no limit on the digits that it writes.
        return int(value) if abs(value) < 2**53 else format(decimal.Decimal(value), "f")
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return None if math.isnan(value) else float(value)


def simplified_key(key: object) -> str:
    if key is None or isinstance(key, bool):
        return {None: "null", True: "true", False: "false"}[key]
    simple = simplified(key)
    return simple if type(simple) is str else str(key)


def simplified_bytes(data: bytes) -> object:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(data).decode()}


def simplified_object(value: Any) -> object:
    """Models, tables and arrays are known by their methods, so that no package is imported."""
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    kind = type(value)
    if hasattr(kind, "to_dict") and hasattr(kind, "columns"):
        return value.to_dicts() if hasattr(kind, "to_dicts") else value.to_dict("records")
    for method in ("model_dump", "_asdict", "to_dict", "tolist"):
        if hasattr(kind, method):
            return getattr(value, method)()
    if isinstance(value, Iterable) and not isinstance(value, io.IOBase):
        return list(value)
    if kind.__str__ is object.__str__ and getattr(value, "__dict__", None):
        return {name: item for name, item in vars(value).items() if not name.startswith("_")}
    return str(value)


def simplified(value: Any) -> object:
    """One step from any value toward JSON. What it holds is simplified in turn."""
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, (int, float)):
        return simplified_number(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, (bytes, bytearray, memoryview)):
        return simplified_bytes(bytes(value))
    if isinstance(value, Mapping):
        return {simplified_key(key): item for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        try:
            return sorted(value)
        except TypeError:
            return sorted(value, key=repr)
    if isinstance(value, (type, uuid.UUID)) or callable(value):
        return str(value)
    return simplified_object(value)
