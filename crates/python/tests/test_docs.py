import doctest
import re
from importlib.util import find_spec
from pathlib import Path

import bestmove

PAGE = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_pages_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    blocks = [it for it in blocks if find_spec("pyspiel") or "open_spiel" not in it]
    blocks = [it for it in blocks if find_spec("easyAI") or "easyAI" not in it]
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, PAGE.name, None, 0)
    result = doctest.DocTestRunner(verbose=False).run(examples)
    assert (result.failed, result.attempted > 20) == (0, True)


def test_the_packages_own_example_runs():
    assert tuple(doctest.testmod(bestmove)) == (0, 2)
