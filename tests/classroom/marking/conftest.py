import pytest

from tests.classroom.marking.school import School, quiz


@pytest.fixture
def school(tmp_path):
    return School(tmp_path / "quiz", quiz())
