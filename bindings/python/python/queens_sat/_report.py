"""What every answer has."""

import json
from decimal import Decimal
from typing import Any

from . import _native
from ._drawing import Drawing
from .errors import Stopped


def json_of(report: _native.Report) -> dict[str, Any]:
    """Gives a report's fields."""
    # int() refuses more than 4,300 digits of text, and a count may have more.
    data: dict[str, Any] = json.loads(report.render(("json", False, None)), parse_int=lambda text: int(Decimal(text)))
    return data


class Report(Drawing):
    """The answer to a question. What the search did not establish is None.

    It is true if the answer is yes: there is a solution, it is unique, the board is valid, the lists agree. Asking that
    of a search that was stopped raises `Stopped`.

    Attributes:
        data: Every field, as in the JSON of the command line.
    """

    def __init__(self, report: _native.Report) -> None:
        self._report = report
        self.data = json_of(report)

    @property
    def status(self) -> str | None:
        """How the search ended: "solved", "unsolvable" or "stopped"."""
        return self.data.get("status")

    @property
    def engine(self) -> str | None:
        """The engines whose work is in the answer, such as "local+varisat"."""
        return self.data.get("engine")

    @property
    def seconds(self) -> float | None:
        """How long the search took."""
        return self.data.get("seconds")

    @property
    def notes(self) -> list[str]:
        """How the input was read, if there is anything to say."""
        return list(self.data.get("notes", []))

    def __bool__(self) -> bool:
        answer = self._report.answer()
        if answer is None:
            raise Stopped("the search was stopped, so the answer is not known")
        return answer

    def _render(self, look: tuple[str, bool, str | None]) -> str:
        return self._report.render(look)

    def _repr_svg_(self) -> str | None:
        return self.render("svg") if self._report.has_boards() and "svg" in self._report.formats() else None
