"""One question for several values of the parameters."""

import warnings
from collections.abc import Iterator
from typing import Any

from . import _native
from ._drawing import Drawing
from ._report import Report

FIELDS = ("status", "objective", "bound", "optimal", "count", "distinct", "symmetries", "agree", "seconds", "engine")


class Table(Drawing):
    """The answer of `Model.table`: a sequence of dictionaries. It also renders as "csv", "bfile" and "html"."""

    def __init__(self, question: str, first: _native.Model, params: list[str], reports: list[Report]) -> None:
        self._question = question
        self._first = first
        self._params = params
        self._reports = reports

    def to_list(self) -> list[dict[str, Any]]:
        """Gives a dictionary for each row, with the parameters that vary and the answer's fields.

        A stopped row has None for its count. pandas would then make floats of the column, and round large counts, so
        use `pandas.DataFrame(table.to_list(), dtype=object)` to keep them exact.
        """
        fields = [field for field in FIELDS if any(field in report.data for report in self._reports)]
        if self._question == "count" and "count" not in fields:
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
        rows = [report._report for report in self._reports]
        text, remarks = _native.table(self._question, self._first, self._params, rows, look[0])
        for remark in remarks:
            warnings.warn(remark, stacklevel=3)
        return text
