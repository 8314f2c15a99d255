"""Lets an engine that speaks the Gomocup protocol play as a bot on 11x11.

Usage: python3 gomocup.py ENGINE MILLISECONDS
"""

import subprocess
import sys
from itertools import chain, zip_longest
from pathlib import Path

REMARKS = ("MESSAGE", "DEBUG", "INFO", "ERROR")
# The match as a whole has no time limit, so the engine is given a day for it.
MATCH_MILLISECONDS = 86_400_000


def ask(engine: "subprocess.Popen[str]", lines: list[str]) -> str:
    """Sends these lines, and returns the first line of the reply that is not a remark."""
    assert engine.stdin and engine.stdout
    print(*lines, sep="\n", file=engine.stdin, flush=True)
    for line in engine.stdout:
        if not line.startswith(REMARKS):
            return line.strip()
    sys.exit("the engine ended without answering")


def stones(position: str, own_mark: str) -> list[str]:
    """Lists the marks as `x,y,owner`, alternating from X as if they were a game."""
    found: dict[str, list[str]] = {"X": [], "O": []}
    for y, row in enumerate(position.split("/")):
        for x, mark in enumerate(row):
            if mark in found:
                found[mark].append(f"{x},{y},{1 if mark == own_mark else 2}")
    return [stone for stone in chain(*zip_longest(found["X"], found["O"])) if stone]


def main() -> None:
    path = Path(sys.argv[1]).resolve()
    settings = [
        "INFO rule 0",
        "INFO thread_num 1",
        f"INFO timeout_turn {sys.argv[2]}",
        f"INFO timeout_match {MATCH_MILLISECONDS}",
        f"INFO time_left {MATCH_MILLISECONDS}",
    ]
    pipe = subprocess.PIPE
    with subprocess.Popen([path], cwd=path.parent, stdin=pipe, stdout=pipe, text=True) as engine:
        ask(engine, ["START 11"])
        for question in sys.stdin:
            position, mark = question.split()
            x, y = ask(engine, [*settings, "BOARD", *stones(position, mark), "DONE"]).split(",")
            print(f"{chr(ord('A') + int(x))}{int(y) + 1}", flush=True)
        engine.communicate("END\n")


main()
