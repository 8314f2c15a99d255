"""For each file that is named, prints its index and the path of each module that it imports."""

import ast
import sys


def imports(node: ast.AST) -> "list[list[str]]":
    """The parts of each name that a statement imports, where `..` stands for the package above."""
    if isinstance(node, ast.Import):
        return [alias.name.split(".") for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        package = [".."] * (node.level - 1) + (node.module.split(".") if node.module else [])
        return [package + [alias.name] for alias in node.names]
    return []


def parse(source: bytes) -> "list[ast.AST]":
    """The nodes of some code, or if it has a syntax error, those of each line that imports something."""
    try:
        return list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        lines = [line.strip() for line in source.splitlines()]
        return [node for line in lines if len(lines) > 1 and b"import " in line for node in parse(line)]


for index, file in enumerate(sys.argv[1:]):
    try:
        with open(file, "rb") as source:
            nodes = parse(source.read())
    except OSError:
        continue
    for parts in (parts for node in nodes for parts in imports(node)):
        for length in range(1, len(parts) + 1):
            print(index, "/".join(parts[:length]))
