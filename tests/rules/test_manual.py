"""The examples in the manual's page run as written."""

import re
from pathlib import Path

import pytest

from oddsbones.errors import InputError
from oddsbones.rules import rule

PAGE = (Path(__file__).parents[2] / "docs/house-rules.md").read_text("utf-8")


def test_each_rule_does_what_the_block_after_it_says():
    blocks = re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL)
    assert len(blocks) >= 10
    names = {}
    for (_, source), (kind, text) in zip(blocks[::2], blocks[1::2], strict=True):
        if kind == "python":
            assert "assert " in text
            names["source"] = source
            exec(text, names)
        else:
            with pytest.raises(InputError, match=re.escape(" ".join(text.split()))):
                rule(source)


def test_every_spelling_of_a_setting():
    spellings = re.findall(
        r"`(\w+=[^`]+)`", PAGE[PAGE.index("### Settings") : PAGE.index("### Res")]
    )
    kinds = [rule(f"def f({text}):\n return 1").settings[0].kind for text in spellings]
    assert kinds == ["number", "number", "switch", "switch", "choice", "choice", "line"]
