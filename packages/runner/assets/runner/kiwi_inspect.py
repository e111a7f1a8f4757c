"""Compiles a script and looks for the modules that it imports, without running any of them.

It reads a JSON request on standard input, and prints what it found as JSON.
"""

from __future__ import annotations

import json
import os
import sys
import warnings
from importlib.machinery import PathFinder
from importlib.util import find_spec

INERT_HOOKS = {"_virtualenv.pth", "distutils-precedence.pth"}


def has_hooks(site: str) -> bool:
    """Whether `.pth` files may add modules that only running them would show."""
    return any(name.endswith(".pth") and name not in INERT_HOOKS for name in os.listdir(site))


def exists(module: str, folders: list[str], hidden: list[str]) -> bool:
    top, *inner = module.split(".")
    if top == "kiwi":
        return inner in ([], ["aio"])
    if top != "lib":
        specs = (PathFinder.find_spec(top, [folder]) for folder in folders)
        is_local = any(spec and spec.origin not in hidden for spec in specs)
        return top == "__main__" or is_local or bool(find_spec(top))
    places = [os.path.join(folder, top, *inner) for folder in folders]
    return any(os.path.isdir(place) or os.path.isfile(f"{place}.py") for place in places)


def inspect(
    source: str, modules: list[str], folders: list[str], sites: list[str], hidden: list[str]
) -> dict:
    warnings.simplefilter("ignore")
    try:
        compile(source, "<script>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return {"syntax": {"message": error.msg, "line": error.lineno or 1}}
    if "sys.path" in source or any(map(has_hooks, sites)):
        return {}
    missing = [module for module in modules if not exists(module, sites + folders, hidden)]
    # As a run names them: of any other package, only the first part was looked for.
    whole = ("lib.", "kiwi.")
    return {"missing": [name if name.startswith(whole) else name.split(".")[0] for name in missing]}


if __name__ == "__main__":
    print(json.dumps(inspect(**json.load(sys.stdin.buffer))))
