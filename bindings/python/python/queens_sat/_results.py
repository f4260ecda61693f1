"""The answer to each question."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from typing_extensions import Unpack

from . import _native
from ._board import Board, Piece, pieces_of
from ._options import Options, search
from ._report import Report
from .errors import Stopped


class Searched(Report):
    """An answer about a model, which may hold boards."""

    def __init__(self, report: _native.Report, model: _native.Model) -> None:
        super().__init__(report)
        self._model = model

    @property
    def objective(self) -> int | None:
        """The best value of the objective that was found. It is the optimum only if `optimal` is true."""
        return self.data.get("objective")

    @property
    def bound(self) -> int | None:
        """The value of the objective that nothing can beat."""
        return self.data.get("bound")

    @property
    def optimal(self) -> bool:
        """Whether `objective` is proved to be the best."""
        return bool(self.data.get("optimal"))

    def _boards(self) -> list[Board]:
        return [Board(self._model, board) for board in self.data.get("solutions", [])]


class Outcome(Searched):
    """The answer of `Model.solve` and `Model.prove`."""

    @property
    def solution(self) -> Board | None:
        """The board. After a stop it is the best that was found, if any."""
        return next(iter(self._boards()), None)

    def _caption(self) -> str:
        # The picture of any other outcome has its sentences already.
        return "\n".join(self._report.sentences()) if self.status == "solved" else ""


class Count(Searched):
    """The answer of `Model.count`. It is true if the count is not 0, and `int()` gives the count."""

    @property
    def count(self) -> int | None:
        """The exact number of solutions, or None if the search was stopped."""
        return self.data.get("count")

    @property
    def distinct(self) -> int | None:
        """The number of their classes under the model's symmetries."""
        return self.data.get("distinct")

    @property
    def symmetries(self) -> int | None:
        """The order of the group that `distinct` uses."""
        return self.data.get("symmetries")

    @property
    def at_least(self) -> int | None:
        """How many solutions a stopped count had found."""
        return self.data.get("at_least")

    @property
    def counts(self) -> list[int] | None:
        """With `by`, the solutions that have each number of those pieces, from 0."""
        return self.data.get("counts")

    @property
    def distinct_counts(self) -> list[int] | None:
        """The classes of each of the `counts`."""
        return self.data.get("distinct_counts")

    def __int__(self) -> int:
        if self.count is None:
            raise Stopped("the search was stopped, so the count is not known")
        return self.count

    def __bool__(self) -> bool:
        return int(self) > 0


class Uniqueness(Searched):
    """The answer of `Model.unique`."""

    @property
    def unique(self) -> bool | None:
        """Whether there is exactly one solution."""
        return self.data.get("unique")

    @property
    def solutions(self) -> list[Board]:
        """Up to two solutions."""
        return self._boards()

    @property
    def differences(self) -> list[str]:
        """The squares on which those two differ."""
        return list(self.data.get("differences", []))


class Hint(Searched):
    """The answer of `Model.hint`. Both lists are None unless there is a solution."""

    @property
    def forced(self) -> list[Piece] | None:
        """The pieces that every solution has."""
        return pieces_of(self.data["forced"]) if "forced" in self.data else None

    @property
    def excluded(self) -> list[str] | None:
        """The squares that no solution uses."""
        return self.data.get("excluded")


class Explanation(Searched):
    """The answer of `Model.explain`. It is true if there is a conflict."""

    @property
    def conflict(self) -> list[str] | None:
        """The rules, counts and givens that cannot all hold, each in a sentence."""
        return [cause["message"] for cause in self.data["conflict"]] if "conflict" in self.data else None


class Step(NamedTuple):
    """One deduction.

    Attributes:
        message: It in a solver's words.
        placed: The squares that get a piece.
        excluded: The squares that it shows to be empty.
        because: The rows, regions or clues that it needs.
    """

    message: str
    placed: list[str]
    excluded: list[str]
    because: list[str]


class Steps(Searched):
    """The answer of `Model.steps` and `Model.next_step`. It is a sequence of `Step`."""

    @property
    def steps(self) -> list[Step]:
        """The steps, in order. There are none if the position is wrong or the search was stopped."""
        steps = self.data.get("steps", [])
        return [
            Step(it["message"], it["placed"], it["excluded"], [why["name"] for why in it["because"]]) for it in steps
        ]

    @property
    def grade(self) -> str | None:
        """By our own measure: "easy", "medium", "hard" or "expert"."""
        return self.data.get("grade")

    @property
    def difficulty(self) -> float | None:
        """The number on which the grade rests."""
        return self.data.get("difficulty")

    def to_list(self) -> list[dict[str, Any]]:
        """Gives a dictionary for each step, for pandas."""
        return [step._asdict() for step in self.steps]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]


class Comparison(Searched):
    """The answer of `Model.compare` and its relatives. `data` has the boards on which the two sides differ."""

    @property
    def agree(self) -> bool | None:
        """Whether all sides have the same boards."""
        return self.data.get("agree")


class Check(Report):
    """The answer of `Model.check`."""

    @property
    def valid(self) -> bool:
        """Whether the board keeps every rule. Whether it is optimal is not checked."""
        return bool(self)

    @property
    def violations(self) -> list[str]:
        """Each way in which it breaks a rule, in a sentence."""
        return [violation["message"] for violation in self.data["violations"]]


class Verdict(Report):
    """The answer of `verify`."""

    @property
    def valid(self) -> bool | None:
        """Whether the certificate proves its claim."""
        return self.data.get("valid")

    @property
    def claim(self) -> str | None:
        """What a valid certificate proves."""
        return self.data.get("claim")

    @property
    def fault(self) -> str | None:
        """Why it is not valid."""
        return self.data.get("fault")


def verify(folder: str | os.PathLike[str], **options: Unpack[Options]) -> Verdict:
    """Checks a certificate that `Model.prove` or `queens prove` wrote."""
    return Verdict(_native.verify(folder, search(options)))
