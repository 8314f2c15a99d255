"""The starter bot with a common slip: it counts squares from 0, and ttt from 1."""

import sys

# Cells count from 0 here, in reading order.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def wins(cells: str, mark: str, cell: int) -> bool:
    """Whether `mark` would make a line by playing `cell`."""
    return any(all(at == cell or cells[at] == mark for at in line) for line in LINES)


def choose(cells: str, me: str) -> int:
    """Win, else block, else the centre, a corner, an edge. `cells` is like "X...O...X"."""
    empty = [cell for cell in range(9) if cells[cell] == "."]
    for mark in (me, "O" if me == "X" else "X"):
        for cell in empty:
            if wins(cells, mark, cell):
                return cell
    return next(cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if cell in empty)


if __name__ == "__main__":
    for question in sys.stdin:
        position, my_mark = question.split()
        print(choose(position.replace("/", ""), my_mark), flush=True)
