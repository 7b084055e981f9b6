import pytest

from eigenpaper.intake.timestamps import moments


@pytest.mark.parametrize(
    "cell",
    [
        "2026/09/14 7:51:43 PM GMT+5:30",
        "2026-09-14 19:51:43",
        "2026-09-14T19:51:43Z",
        "9/14/2026 19:51:43",
        "14/09/26 7:51:43 pm",
        "14 Sep 2026, 19:51:43",
        "46279.8275810185",
    ],
)
def test_one_moment_in_many_spellings(cell):
    assert moments([cell]) == [("2026-09-14T19:51:43",) * 2]


def test_another_row_settles_day_and_month():
    assert moments(["2/10/2026 12:05 AM"]) == [("2026-10-02T00:05:00", "2026-02-10T00:05:00")]
    assert moments(["2/10/2026", "30/9/2026", "soon"]) == [
        ("2026-10-02T00:00:00",) * 2,
        ("2026-09-30T00:00:00",) * 2,
        None,
    ]
