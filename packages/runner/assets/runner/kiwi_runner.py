"""Runs one script for Kiwi, and ends.

The job arrives on standard input: a line break, its length in 12 characters, then its JSON.
The result leaves as JSON on descriptor 3, and an exception on descriptor 4. The next two are
for the calls of the module `kiwi`.

Every run pays for what is imported here, and `json` alone costs as much as Python's start.
So whatever is seldom needed lives in the files beside this one.
"""

import os
import sys

try:
    from _json import encode_basestring, make_scanner
except ImportError:
    from json.encoder import encode_basestring
    from json.scanner import make_scanner

RESULT, FAILURE = 3, 4
PIPES = range(3, 7)
PID = os.getpid()
HERE = os.path.dirname(__file__)
STARTUP = os.path.join(HERE, "startup")
LARGEST_EXACT = 2**53 - 1
INFINITY = float("inf")
Module = type(sys)


class Decoding:
    """The settings that the scanner otherwise takes from a JSONDecoder."""

    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


class LibFinder:
    """Makes one package of the `lib` folders of every space, even where one has `__init__.py`."""

    def __init__(self, folders: list) -> None:
        self.folders = [os.path.join(folder, "lib") for folder in folders]

    def find_spec(self, name: str, *_: object) -> object:
        return helper("kiwi_lib").lib_spec(self.folders) if name == "lib" else None


def helper(name: str, folder: str = HERE) -> Module:
    if name not in sys.modules:
        sys.path.insert(0, folder)
        try:
            __import__(name)
        finally:
            sys.path.remove(folder)
    return sys.modules[name]


def to_json(value: object, parents: tuple = ()) -> str:
    kind = type(value)
    if kind is str:
        return encode_basestring(value)
    if value is None or kind is bool:
        return "null" if value is None else "true" if value else "false"
    if (kind is int and abs(value) <= LARGEST_EXACT) or (kind is float and abs(value) < INFINITY):
        return repr(value)
    if id(value) in parents:
        return '"[circular]"'
    parents += (id(value),)
    if kind is list or kind is tuple:
        return "[" + ",".join([to_json(item, parents) for item in value]) + "]"
    if kind is dict and all(type(key) is str for key in value):
        pairs = [encode_basestring(k) + ":" + to_json(v, parents) for k, v in value.items()]
        return "{" + ",".join(pairs) + "}"
    return to_json(helper("kiwi_values").simplified(value), parents)


def from_json(data: bytes) -> dict:
    return make_scanner(Decoding)(data.decode(), 0)[0]


def send(descriptor: int, value: object) -> None:
    data = to_json(value).encode("utf-8", "backslashreplace")
    with open(descriptor, "wb") as pipe:
        pipe.write(data)


def read_exactly(count: int) -> bytes:
    """Reads no further, since what follows the job is the script's own input."""
    parts = []
    while count > 0:
        parts.append(os.read(0, min(count, 65536)) or os._exit(0))
        count -= len(parts[-1])
    return b"".join(parts)


def installed_state() -> list:
    return [os.path.exists(path) and os.stat(path).st_mtime_ns for path in sys.path]


def await_job() -> dict:
    if sys.argv[1:] != ["again"]:
        before = installed_state()
        read_exactly(1)
        # Packages came or went during the wait, and Python reads `.pth` files only at its start.
        if installed_state() != before and os.name == "posix":
            os.execv(sys.executable, [sys.executable, __file__, "again"])
    return from_json(read_exactly(int(read_exactly(12))))


def guard_imports(hidden: list) -> None:
    """Workers get the import path but no hooks, and before 3.11 no flag for a safe path."""
    if hidden:
        helper("kiwi_hidden", STARTUP).hide(hidden)
        os.environ["KIWI_HIDDEN_FILES"] = "\n".join(hidden)
    if hidden or not hasattr(sys.flags, "safe_path"):
        folders = [STARTUP, os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))


def run(job: dict) -> object:
    os.chdir(job["cwd"])
    if "PWD" in os.environ:
        os.environ["PWD"] = job["cwd"]
    sys.argv = [job["path"], *job["argv"]]
    # Last, so that a script named `email.py` or `stripe.py` hides no module from the others.
    sys.path += job["folders"]
    # First, since a package named `kiwi` is somebody else's.
    sys.path.insert(0, os.path.join(HERE, "module"))
    sys.meta_path.insert(0, LibFinder(job["folders"]))

    # Under this name its `__main__` block stays shut, and multiprocessing finds its functions.
    script = Module("__mp_main__" if "entry" in job else "__main__")
    script.__file__ = job["path"]
    if "name" in job:
        from importlib.machinery import ModuleSpec

        script.__spec__ = ModuleSpec(job["name"], None, origin=job["path"])
        script.__package__ = script.__spec__.parent
    sys.modules["kiwi_runner"] = sys.modules["__main__"]
    sys.modules["__main__"] = sys.modules[script.__name__] = script
    exec(compile(job["source"], job["path"], "exec"), vars(script))  # noqa: S102
    if "entry" not in job:
        return None

    positional, named = job.get("positional", []), job.get("named", {})
    if job.get("builds"):
        helper("kiwi_values").build_arguments(job["builds"], positional, named, script)
    result = getattr(script, job["entry"])(*positional, **named)
    return helper("kiwi_async").settled(result) if is_pending(result) else result


def is_pending(result: object) -> bool:
    return hasattr(type(result), "__await__") or hasattr(type(result), "__aiter__")


def main() -> None:
    if sys.path[0] in (HERE, os.path.realpath(HERE)):
        del sys.path[0]
    job = await_job()
    # This interpreter hands it to its workers as a flag. Other programs need their own folder.
    if os.environ.get("PYTHONSAFEPATH") == "kiwi":
        del os.environ["PYTHONSAFEPATH"]
    guard_imports(job["hidden"])
    for pipe in PIPES:
        os.set_inheritable(pipe, False)
    try:
        result = run(job)
        # A forked child that returns from the entry has no result to give.
        if "entry" in job and os.getpid() == PID:
            send(RESULT, result)
    except SystemExit:
        raise
    except BaseException as error:
        if os.getpid() != PID:
            raise
        if "kiwi._channel" in sys.modules:
            sys.modules["kiwi._channel"].report_uncaught(error)
        send(FAILURE, helper("kiwi_failure").describe(error, job))
        sys.exit(1)


if __name__ == "__main__":
    main()
