"""One question for several values of the parameters."""

import warnings
from collections.abc import Iterator
from typing import Any

from . import _native
from ._drawing import Drawing
from ._recipe import Made
from ._report import Report
from .errors import InputError

FIELDS = (
    *("status", "objective", "bound", "optimal", "count", "distinct", "counts", "distinct_counts"),
    *("symmetries", "agree", "seconds", "engine"),
)


class Table(Drawing):
    """The answer of `Model.table`: a sequence of dictionaries. It also renders as "csv", "bfile" and "html"."""

    def __init__(self, question: str, distinct: bool, first: Made, params: list[str], reports: list[Report]) -> None:
        self._question = question
        self._distinct = distinct
        self._first = first
        self._params = params
        self._reports = reports
        self._kept: dict[str, tuple[str, list[str]]] = {}

    def to_list(self) -> list[dict[str, Any]]:
        """Gives a dictionary for each row, with the parameters that vary and the answer's fields.

        A stopped row has None for its count. pandas would then make floats of the column, and round large counts, so
        use `pandas.DataFrame(table.to_list(), dtype=object)` to keep them exact.
        """
        fields = [field for field in FIELDS if any(field in report.data for report in self._reports)]
        if self._question.startswith("count") and "count" not in fields:
            fields.insert(1, "count")
        return [
            {name: report.data["params"][name] for name in self._params}
            | {field: report.data.get(field) for field in fields if field not in self._params}
            for report in self._reports
        ]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.to_list())

    def __len__(self) -> int:
        return len(self._reports)

    def __getitem__(self, index: int) -> dict[str, Any]:
        return self.to_list()[index]

    def _render(self, look: tuple[str, bool, str | None]) -> str:
        text, remarks = self._kept.get(look[0]) or self._write(look[0])
        for remark in remarks:
            warnings.warn(remark, stacklevel=3)
        return text

    def _write(self, format: str) -> tuple[str, list[str]]:
        if self._kept:
            raise InputError(f"a table cannot be written as {format!r}\n  help: choose from: {', '.join(self._kept)}")
        rows = [report._report for report in self._reports if isinstance(report._report, _native.Report)]
        return _native.table(self._question, self._distinct, self._first.native, self._params, rows, format)

    def __getstate__(self) -> dict[str, Any]:
        # The native reports cannot be pickled, so every format is written now.
        formats = ["text", "json", "csv", "html", "svg", *(["bfile"] if len(self._params) == 1 else [])]
        return self.__dict__ | {"_kept": self._kept or {format: self._write(format) for format in formats}}
