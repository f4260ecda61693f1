"""Python's values as the text that the library reads."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _native
from ._board import Board
from .errors import FileError, LimitError

Grid: TypeAlias = str | bytes | os.PathLike[str] | Iterable[Any]

LONGEST_FILE = 1 << 30
FILE_NAME = re.compile(r".+\.(txt|csv|tsv|jsonl?|toml|cnf|lp|dzn|param)", re.IGNORECASE)


def plain(value: Any) -> Any:
    """Gives a value in only the types of JSON and TOML. Arrays become lists, and entries that are None are left out."""
    if isinstance(value, Board):
        return value.rows
    # A data frame would iterate over its headings.
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    return value


def whole(value: Any) -> Any:
    """Writes True and 1.0 as 1, throughout a list."""
    if isinstance(value, list):
        return [whole(item) for item in value]
    return int(value) if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()) else value


def text_of(name: str, value: Grid | Board) -> tuple[str, bytes]:
    """Gives the name for messages, and the bytes, of a file, a text or a list."""
    if isinstance(value, os.PathLike) or (isinstance(value, str) and is_file_name(value)):
        try:
            with open(value, "rb") as file:
                content = file.read(LONGEST_FILE + 1)
        except OSError as error:
            raise FileError(f"cannot read {os.fspath(value)}: {error.strerror}") from error
        if len(content) > LONGEST_FILE:
            raise LimitError(f"{os.fspath(value)} is past the limit of 1 GiB")
        return os.fspath(value), content
    if isinstance(value, str):
        return name, value.encode()
    if isinstance(value, bytes):
        return name, value
    return name, json.dumps(whole(plain(value)), ensure_ascii=False).encode()


def is_file_name(text: str) -> bool:
    """Whether a string is the name of a file that exists, or is plainly meant to be."""
    return os.path.isfile(text) or (bool(FILE_NAME.fullmatch(text)) and not _native.Source.is_link(text))
