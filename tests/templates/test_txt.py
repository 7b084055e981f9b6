import pytest

from eigenpaper.notation.writers.characters import columns
from eigenpaper.templates import txt
from tests.templates.samples import SCATTER, TABLE, everything


@pytest.mark.parametrize("width", [60, 79, 120])
def test_lines_keep_to_the_width_and_marks_end_at_it(width):
    lines = txt.write(everything(), width).decode().splitlines()
    assert max(map(columns, lines)) == width
    assert {columns(line) for line in lines if line.endswith(("[1]", "[½]", "[3]"))} == {width}


def test_a_table_is_aligned_and_a_figure_is_described():
    assert txt.text((TABLE, SCATTER)).splitlines() == [
        "Student     A   B     C",
        "---------  --  --  ----",
        "Height, x  68  66    −4",
        "Mass        8   6  1/√2",
        "",
        "[Four points that rise to the right]",
    ]
