import pytest

from tests.scanning.sheets import SheetSchool
from tests.school import quiz


@pytest.fixture
def school(tmp_path):
    return SheetSchool(tmp_path / "quiz", quiz())


@pytest.fixture
def no_roster(tmp_path):
    return SheetSchool(tmp_path / "unnamed", quiz((), 2))
