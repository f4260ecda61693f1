"""The command, the notebook, and the examples of the manual."""

import doctest
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import queens_sat

PACKAGE = Path(__file__).parents[1]
QUEENS = Path(sysconfig.get_path("scripts")) / "queens"


def run(*args: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([QUEENS, *args], capture_output=True, text=True, check=False)


def test_the_command_is_installed() -> None:
    assert run("count", "nqueens", "-n", "6").stdout.startswith("4 solutions")
    assert run("--version").stdout == f"queens {queens_sat.__version__}\n"
    assert [run("solve", "nqueens", "-n", n).returncode for n in ("1", "3", "x")] == [0, 1, 2]


@pytest.mark.skipif(sys.platform == "win32", reason="the scripts are for sh")
def test_a_run_folder_calls_the_command_and_not_python(tmp_path: Path) -> None:
    assert run("plan", "nqueens", "--count", "--shards", "2", "-o", tmp_path / "run").returncode == 0
    assert any(str(QUEENS) in script.read_text() for script in (tmp_path / "run").glob("*.sh"))


def test_the_notebook_runs_and_draws() -> None:
    notebook = nbformat.read(PACKAGE / "examples" / "tour.ipynb", as_version=4)  # type: ignore[no-untyped-call]
    NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 4


@pytest.mark.parametrize(
    "page", ["README.md", "../../README.md", "../../docs/python.md", "python/queens_sat/_model.py"]
)
def test_examples_print_what_they_show(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    text = re.sub(r"(?m)^```.*$", "", (PACKAGE / page).read_text(encoding="utf-8"))
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(text, {"Model": queens_sat.Model}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried > 0 and failed == 0
