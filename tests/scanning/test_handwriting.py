"""The benchmark, small and seeded. MNIST names the folder that has its files."""

import os
from pathlib import Path

import pytest

from benchmarks.scanning.classes import set_unit_test, sit
from benchmarks.scanning.measures import measure
from benchmarks.scanning.pen import Digits
from eigenpaper.classroom import marking
from tests.school import AS_TEXT


@pytest.mark.skipif("MNIST" not in os.environ, reason="needs MNIST; see docs/photographs.md")
def test_a_small_class_of_real_handwriting(tmp_path):
    folder, photos = tmp_path / "paper", tmp_path / "photos"
    set_unit_test(folder, 6, seed=7)
    scripts = sit(folder, photos, Digits(Path(os.environ["MNIST"])), 6, seed=8)
    marking.mark(folder, [photos], edition=AS_TEXT)
    tally = measure(folder, scripts)
    assert tally.share("pages identified") == tally.share("bubbles read") == 1
    assert tally.share("right entries that lose a mark unseen") == 0
    assert tally.share("near misses credited") == tally.share("struck-out answers credited") == 0
    # Six students write some 200 entries, so these two allow for chance.
    assert tally.share("right entries credited with no person") >= 0.85
    assert tally.share("entries retyped") <= 0.07
