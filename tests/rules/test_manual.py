"""The examples in the manual's page run as written."""

import doctest
import re
from pathlib import Path

from oddsbones.rules import rule

PAGE = (Path(__file__).parents[2] / "docs/house-rules.md").read_text("utf-8")


def test_examples():
    pairs = re.findall(r"```python\n(.*?)```.*?```pycon\n(.*?)```", PAGE, re.DOTALL)
    assert len(pairs) == PAGE.count("```python") == PAGE.count("```pycon") > 4
    names, runner = {}, doctest.DocTestRunner()
    for source, session in pairs:
        test = doctest.DocTestParser().get_doctest(session, names | {"source": source}, "", None, 0)
        assert runner.run(test, clear_globs=False).failed == 0
        names = test.globs


def test_every_spelling_of_a_setting():
    spellings = re.findall(
        r"`(\w+=[^`]+)`", PAGE[PAGE.index("### Settings") : PAGE.index("### Res")]
    )
    kinds = [rule(f"def f({text}):\n return 1").settings[0].kind for text in spellings]
    assert kinds == ["number", "number", "switch", "switch", "choice", "choice"]
