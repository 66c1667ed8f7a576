"""Runs a Kaggle ConnectX agent for Noughts. The only argument is the agent's file.

Each line of input is a JSON request, and gets one line in reply:

    {"seed": 1}                                    "ready", once the file has been run afresh
    {"observation": {...}, "configuration": {...}} "column 3", or "returned " and the wrong value

If the agent raises an exception, the reply is "raised " and the exception.
"""

import sys

# With `python3 -c`, a student's own random.py or json.py would hide the standard one.
if "" in sys.path:
    sys.path.remove("")

import codecs
import contextlib
import importlib
import json
import operator
import os
import random
import reprlib
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any, TextIO

Agent = Callable[..., object]


class Fields(dict[str, Any]):
    """A dictionary whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no field {name!r}; there are {', '.join(self)}")
        return self[name]

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value


def take_pipes() -> tuple[TextIO, TextIO]:
    """Moves the protocol off descriptors 0 and 1, which C code and child processes use too."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return requests, replies


def load(path: str, source: bytes, seed: int) -> Agent:
    """Runs the file with new globals, as Kaggle does for each game, and returns its last callable."""
    random.seed(seed)
    # NumPy must be seeded before the agent imports it, which may be in the middle of a move.
    if "numpy" in sys.modules or b"numpy" in source:
        with contextlib.suppress(ImportError):
            importlib.import_module("numpy.random").seed(seed % 2**32)

    names: dict[str, Any] = {"__file__": path}
    exec(compile(source, os.path.basename(path), "exec"), names)  # noqa: S102
    callables: list[Agent] = [value for value in names.values() if callable(value)]
    if not callables:
        raise LookupError("the file defines no function")
    return callables[-1]


def ask(agent: Agent, request: dict[str, Any]) -> str:
    """Calls the agent with as many of the two arguments as it declares, and returns the reply."""
    arguments = [Fields(request["observation"]), Fields(request["configuration"])]
    if hasattr(agent, "__code__"):
        arguments = arguments[: agent.__code__.co_argcount]
    action: Any = agent(*arguments)

    name = getattr(agent, "__name__", type(agent).__name__)
    if action is None:
        print(f"{name}() returned None, which Kaggle plays as column 0", file=sys.stderr)
        action = 0
    if not isinstance(action, bool):
        with contextlib.suppress(TypeError):
            return f"column {operator.index(action)}"
    return f"returned {reprlib.repr(action)} from {name}()"


def report(error: BaseException) -> str:
    """Prints the traceback without this file's frames, and returns the reply."""
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename != "<string>"]
    sys.stderr.writelines(summary.format())
    return f"raised {type(error).__name__}: {error}"[:1000].removesuffix(": ")


def exit_when_orphaned(parent: int) -> None:
    """An agent in an endless loop would outlive a match that gets `kill -9`."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def main() -> None:
    threading.Thread(target=exit_when_orphaned, args=[os.getppid()], daemon=True).start()
    requests, replies = take_pipes()
    path = os.path.abspath(sys.argv.pop())
    os.chdir(os.path.dirname(path))
    sys.path.append(os.path.dirname(path))
    with open(path, "rb") as file:
        source = file.read()
    # PowerShell saves redirected output as UTF-16, which Python does not compile.
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        source = source.decode("utf-16").encode()

    for line in requests:
        request = json.loads(line)
        try:
            if "seed" in request:
                agent, reply = load(path, source, request["seed"]), "ready"
            else:
                request["configuration"]["__raw_path__"] = path
                reply = ask(agent, request)
        except (Exception, SystemExit) as error:  # noqa: BLE001
            reply = report(error)
        print(*reply.splitlines(), file=replies, flush=True)


main()
