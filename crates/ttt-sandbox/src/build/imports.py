"""For each file that is named, prints its index and the path of each module that it imports."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator


def imports(tree: ast.AST) -> Iterator[list[str]]:
    """The parts of each name, where `..` stands for the package above."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = [".."] * (node.level - 1) + (node.module.split(".") if node.module else [])
            yield from ([*package, alias.name] for alias in node.names)


for index, file in enumerate(sys.argv[1:]):
    try:
        with open(file, "rb") as source:
            parsed = ast.parse(source.read())
    except (OSError, SyntaxError, ValueError, RecursionError):
        continue
    for parts in imports(parsed):
        for length in range(1, len(parts) + 1):
            print(index, "/".join(parts[:length]))
