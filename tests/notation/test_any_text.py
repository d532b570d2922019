import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oddsbones
from tests.notation.generated import quick

pytest.importorskip("resource", reason="The memory cap needs a Unix system.")

from tests.notation import any_text


def test_awkward_text_under_a_memory_cap():
    result = subprocess.run(
        [sys.executable, any_text.__file__, "1200"],
        env={**os.environ, "PYTHONPATH": str(Path(oddsbones.__file__).parents[1])},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (result.stdout, result.stderr) == ("survived\n", "")


@quick(60)
@given(st.text(max_size=12))
def test_any_comment_is_a_label_and_any_other_ending_is_safe(text):
    any_text.exercise("2d6" + text)
    assert any_text.exercise("2d6#" + text)
    assert oddsbones.notation.parse("2d6#" + text).label == text.strip()
