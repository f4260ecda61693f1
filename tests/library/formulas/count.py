"""Counts a DIMACS file with ganak: `count.py FILE` prints the counts with its projection and without."""

import sys
from pathlib import Path

from pyganak import Counter


def numbers(words: list[str]) -> list[int]:
    """The numbers before the final 0."""
    return [int(word) for word in words[:-1]]


def count(lines: list[list[str]], *, projects: bool) -> int:
    """The number of assignments, of the shown variables or of all."""
    (header,) = (words for words in lines if words[0] == "p")
    # As ganak's own reader does, this takes one projection line and no more.
    (shown,) = (words[3:] for words in lines if words[:3] == ["c", "p", "show"] or words[:2] == ["c", "ind"])
    counter = Counter()
    counter.new_vars(int(header[2]))
    counter.add_clauses([numbers(words) for words in lines if words[0] not in ("c", "p")])
    if projects:
        counter.set_sampling_set(numbers(shown))
    return int(counter.count())


def main() -> None:
    """Prints both counts on one line."""
    lines = [line.split() for line in Path(sys.argv[1]).read_text(encoding="ascii").splitlines()]
    print(count(lines, projects=True), count(lines, projects=False))


if __name__ == "__main__":
    main()
