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


for index, file in enumerate(sys.argv[1:]):
    try:
        with open(file, "rb") as source:
            parsed = ast.parse(source.read())
    except (OSError, SyntaxError, ValueError, RecursionError):
        continue
    for parts in (parts for node in ast.walk(parsed) for parts in imports(node)):
        for length in range(1, len(parts) + 1):
            print(index, "/".join(parts[:length]))
