"""Makes a bot of a function. Its arguments are EXPRESSION X,O,EMPTY FILE."""

from __future__ import annotations

import sys

# `-c` puts the current folder first, where a stray `ast.py` would be imported.
sys.path[:] = filter(None, sys.path)

import ast
import io
import os
import traceback
import types
from collections.abc import Iterable
from typing import NoReturn

BAD_CALL = 78
WRONG_TYPE = 77
CANNOT_LOAD = 76

EXPRESSION, CODES, FILE = sys.argv[1:]
# The protocol gets the real stdin and stdout to itself.
QUESTIONS, ANSWERS = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
NAME, EXTENSION = os.path.splitext(os.path.basename(FILE))
MODULE = types.ModuleType(NAME)
# This keeps the adapter alive once the file has taken its place as `__main__`.
ADAPTER = sys.modules["__main__"]


class Prompt(io.TextIOWrapper):
    """Stdin while the file loads. If it starts a game, its functions are ready."""

    def readline(self, size: int = -1, /) -> NoReturn:  # type: ignore[override]
        serve()


def value(code: str) -> object:
    """A Python literal, or else the text itself."""
    try:
        literal: object = ast.literal_eval(code.strip())
    except (SyntaxError, ValueError):
        return code
    return code if literal is ... else literal


def spell(result: object) -> str:
    if isinstance(result, Iterable) and not isinstance(result, (str, dict, set)):
        result = "(" + ", ".join(map(str, result)) + ")"
    return " ".join(str(result).split())


def leave(code: int) -> NoReturn:
    """Ends at once, past any `except` of the file's."""
    sys.stderr.flush()
    os._exit(code)


def refuse(reason: str, code: int = CANNOT_LOAD) -> NoReturn:
    print(reason, file=sys.stderr)
    leave(code)


def crash(error: BaseException, code: int = 1) -> NoReturn:
    """Prints the traceback, less the adapter's own frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename in ("<string>", "--call"):
        is_call = frames.tb_frame.f_code.co_filename == "--call"
        frames = frames.tb_next
        is_misuse = isinstance(error, TypeError) and "argument" in str(error)
        if is_call and not frames and (is_misuse or isinstance(error, NameError)):
            refuse(f"{type(error).__name__}: {error}", BAD_CALL)
    if isinstance(error, ImportError):
        refuse(f"{type(error).__name__}: {error}")
    traceback.print_exception(type(error), error, frames)
    leave(code)


def suggests_wrong_type(error: BaseException) -> bool:
    """Whether a sound function could raise this, if it expects another board."""
    if isinstance(error, (IndexError, ValueError)):
        line = traceback.extract_tb(error.__traceback__)[-1].line or ""
        return not line.startswith("raise")
    return isinstance(error, (TypeError, AttributeError))


def fail_to_load(error: BaseException) -> NoReturn:
    """Blames the file only if it is meant for this Python and this machine."""
    if EXTENSION.lower() not in (".py", ".pyw", ""):
        refuse("it is not a Python file")
    if isinstance(error, SyntaxError) and "Missing parentheses" in error.msg:
        refuse("it is written for Python 2")
    if isinstance(error, OSError) or type(error).__name__ == "TclError":
        refuse(f"{type(error).__name__}: {error}")
    crash(error)


def serve() -> NoReturn:
    sys.stdin = io.StringIO()
    values = dict(zip("XO.", map(value, CODES.split(","))))
    is_bare = all(name.isidentifier() for name in EXPRESSION.split("."))
    try:
        call = compile(EXPRESSION + "(board)" * is_bare, "--call", "eval")
    except SyntaxError as error:
        refuse(f"SyntaxError: {error.msg}", BAD_CALL)
    for question in QUESTIONS:
        position, mark = question.split()
        board = [[values[cell] for cell in row] for row in position.split("/")]
        cells = [cell for row in board for cell in row]
        names = {**vars(MODULE), "board": board, "cells": cells, "mark": values[mark]}
        try:
            answer = spell(eval(call, names))
        except BaseException as error:  # noqa: BLE001
            crash(error, WRONG_TYPE if suggests_wrong_type(error) else 1)
        print(answer, file=ANSWERS, flush=True)
    leave(0)


def main() -> None:
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    sys.stdin, sys.argv, sys.dont_write_bytecode = Prompt(io.BytesIO()), [FILE], True
    sys.path.insert(0, os.path.dirname(os.path.realpath(FILE)))
    sys.modules.setdefault(MODULE.__name__, MODULE)
    # A pickle that the file once saved finds its classes in `__main__`.
    sys.modules["__main__"] = MODULE
    MODULE.__file__ = FILE
    if EXTENSION == ".ipynb":
        refuse("it is a notebook; save its code as a Python file")
    try:
        with open(FILE, "rb") as source:
            code = compile(source.read(), FILE, "exec", dont_inherit=True)
        exec(code, vars(MODULE))  # noqa: S102
    except SystemExit as error:
        if error.code:
            crash(error)
    except BaseException as error:  # noqa: BLE001
        fail_to_load(error)
    serve()


main()
