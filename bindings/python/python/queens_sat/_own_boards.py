"""The user's own boards, as the text that the library reads."""

from collections.abc import Iterable, Set
from typing import Any

from ._board import Board, Piece
from ._inputs import are_squares, is_text, plain, text_of
from .errors import InputError


def board_text(board: Any, cols: int, read_as: str | None) -> tuple[str, bytes]:
    """Gives one board's name and bytes."""
    if is_text(board):
        return text_of("board", board)
    written = spelled(board, cols, read_as)
    return text_of("board", written.encode() if isinstance(written, str) else written)


def boards_text(boards: Any, cols: int, read_as: str | None) -> tuple[tuple[str, bytes], str | None]:
    """Gives the name and bytes of a list of boards, and the form to read them in."""
    if is_text(boards):
        return text_of("boards", boards), read_as
    items = plain(boards, "boards") if hasattr(boards, "to_numpy") else boards
    written = [spelled(board, cols, read_as) for board in items]
    lines = [board for board in written if isinstance(board, str)]
    if lines and all(isinstance(board, str) or board == [] for board in written):
        separator = "\n\n" if any("\n" in line for line in lines) else "\n"
        form = "names,board-per-line" if all(are_squares(line.split()) for line in lines) else None
        return ("boards", separator.join(board or "-" for board in written).encode()), read_as or form
    return text_of("boards", written), read_as


def spelled(board: Any, cols: int, read_as: str | None) -> Any:
    """Gives a board as a string if it is one or lists squares, and otherwise as lists."""
    if isinstance(board, Board):
        return board.rows
    if isinstance(board, str) or hasattr(board, "to_numpy") or not isinstance(board, Iterable):
        return plain(board, "board")
    items = [name_of(item) for item in board]
    if items and are_squares(items):
        return " ".join(items)
    are_pairs = all(isinstance(item, tuple) and len(item) == 2 for item in items)
    if items and are_pairs and cols == 2 and read_as is None:
        raise InputError(
            "on a board of 2 files, these could be coordinates or the rows of a matrix\n"
            '  help: add read_as="pairs", or give the rows as lists'
        )
    return plain(board if isinstance(board, Set) and not are_pairs else items, "board")


def name_of(item: Any) -> Any:
    """Writes a `Piece` as its kind and its square, and leaves anything else alone."""
    return f"{item.piece}:{item.square}" if isinstance(item, Piece) else item
