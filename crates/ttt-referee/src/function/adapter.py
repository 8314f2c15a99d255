"""Makes a bot of a function. Its arguments are EXPRESSION X,O,EMPTY, and then the files that may define it."""

from __future__ import annotations

import sys

# `-c` puts the current folder first, where a stray `ast.py` would be imported.
sys.path[:] = filter(None, sys.path)

import ast
import io
import os
import re
import symtable
import tokenize
import traceback
import types
from collections.abc import Iterable
from typing import NoReturn

BAD_CALL = 78
WRONG_TYPE = 77
CANNOT_LOAD = 76
PYTHON_2 = 74
NOT_YET_DEFINED = 73
CALL = "<expression>"

EXPRESSION, CODES = sys.argv[1:3]


def has_definition(file: str) -> bool:
    """Whether this file has a function or a class that the expression names."""
    with open(file, encoding="utf-8-sig", errors="replace") as source:
        defined = re.findall(r"^(?:def|class)\s+(\w+)", source.read(), re.MULTILINE)
    return not set(defined).isdisjoint(re.findall(r"(?<![.\w])\w+", EXPRESSION))


FILES = sys.argv[3:] if len(sys.argv) == 4 else list(filter(has_definition, sys.argv[3:]))
FILE = os.path.abspath(FILES[0] if FILES else "")
# The protocol gets the real stdin and stdout to itself.
QUESTIONS, ANSWERS = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
MODULE = types.ModuleType(os.path.splitext(os.path.basename(FILE))[0])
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


def defines(scope: symtable.SymbolTable, name: str) -> bool:
    """Whether this scope, or one inside it, gives a global name a value."""
    if name in scope.get_identifiers():
        symbol = scope.lookup(name)
        is_global = scope.get_type() == "module" or symbol.is_declared_global()
        if is_global and (symbol.is_assigned() or symbol.is_imported()):
            return True
    return any(defines(inner, name) for inner in scope.get_children())


def refuse_if_not_yet_defined(error: BaseException) -> None:
    """The file's game is never played, so the names that it would define are missing."""
    if type(error) is NameError and "'" in str(error):
        name = str(error).split("'")[1]
        with tokenize.open(FILE) as source:
            if defines(symtable.symtable(source.read(), FILE, "exec"), name):
                refuse(name, NOT_YET_DEFINED)


def crash(error: BaseException, code: int = 1) -> NoReturn:
    """Prints the traceback, less the adapter's own frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename in ("<string>", CALL):
        is_call = frames.tb_frame.f_code.co_filename == CALL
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
    if isinstance(error, SyntaxError) and "Missing parentheses" in error.msg:
        leave(PYTHON_2)
    if isinstance(error, OSError) or type(error).__name__ == "TclError":
        refuse(traceback.format_exception_only(type(error), error)[-1].strip())
    crash(error)


def serve() -> NoReturn:
    sys.stdin = io.StringIO()
    values = dict(zip("XO.", map(value, CODES.split(","))))
    is_bare = all(name.isidentifier() for name in EXPRESSION.split("."))
    source = f"lambda board, cells, mark: ({EXPRESSION}{'(board)' * is_bare}\n)"
    try:
        # As a function of the file's, it sees each global as it is at that moment.
        call = eval(compile(source, CALL, "eval"), vars(MODULE))
    except SyntaxError as error:
        refuse(f"SyntaxError: {error.msg}", BAD_CALL)
    for question in QUESTIONS:
        position, mark = question.split()
        board = [[values[cell] for cell in row] for row in position.split("/")]
        cells = [cell for row in board for cell in row]
        try:
            answer = spell(call(board, cells, values[mark]))
        except BaseException as error:  # noqa: BLE001
            refuse_if_not_yet_defined(error)
            crash(error, WRONG_TYPE if suggests_wrong_type(error) else 1)
        print(answer, file=ANSWERS, flush=True)
    leave(0)


def main() -> None:
    if len(FILES) != 1:
        refuse(f"it is defined in {' and in '.join(FILES[:2])}" if FILES else "no file in the folder defines it")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    sys.stdin, sys.argv, sys.dont_write_bytecode = Prompt(io.BytesIO()), [FILE], True
    sys.path.insert(0, os.path.dirname(os.path.realpath(FILE)))
    sys.modules.setdefault(MODULE.__name__, MODULE)
    # A pickle that the file once saved finds its classes in `__main__`.
    sys.modules["__main__"] = MODULE
    MODULE.__file__ = FILE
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
