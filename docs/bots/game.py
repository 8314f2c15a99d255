"""Tic-tac-toe for two people, with a bug for `ttt check` to find."""

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8)]


def draw(board: list[str]) -> None:
    for row in ROWS:
        print(" | ".join(board[square] for square in row))


def has_won(board: list[str], mark: str) -> bool:
    lines = ROWS + COLUMNS + DIAGONALS
    return any(all(board[square] == mark for square in line) for line in lines)


def ask(board: list[str], mark: str) -> int:
    while True:
        answer = input(f"{mark} to move: ")
        if answer.isdigit() and answer in board:
            return board.index(answer)
        print("Choose an empty square.")


def main() -> None:
    board = list("123456789")
    draw(board)
    for mark in "XOXOXOXOX":
        board[ask(board, mark)] = mark
        draw(board)
        if has_won(board, mark):
            print(f"{mark} wins!")
            return
    print("It's a draw.")


main()
