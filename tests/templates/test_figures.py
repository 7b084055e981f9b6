import math
from itertools import combinations

import pytest
from msgspec.structs import replace

from eigenpaper.notation.blocks import Chart, Line, Scatter, Series
from eigenpaper.templates.drawing import MARKERS
from eigenpaper.templates.figures import draw
from tests.templates.samples import SCATTER, cloud


def test_perpendicular_lines_look_it():
    (a, b), (c, d) = draw(SCATTER).lines
    assert (b[0] - a[0]) * (d[0] - c[0]) + (b[1] - a[1]) * (d[1] - c[1]) == pytest.approx(
        0, abs=1e-6
    )


def test_labels_do_not_collide():
    labels = draw(SCATTER).labels
    assert {"A", "B", "C", "D", "PC1", "PC2"} <= {label.text for label in labels}
    for a, b in combinations((label.box for label in labels), 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize(("start", "step"), [(0, 1), (1e9, 1), (0, 1e-12), (-3e15, 1e15), (5, 0)])
def test_any_scale_gets_distinct_ticks_and_a_modest_size(start, step):
    points = tuple((start + step * k, start - step * k) for k in range(5))
    drawing = draw(Scatter("", "", "", (Series(points),)))
    upright = [label.text for label in drawing.labels if label.x < -3 and label.text]
    assert len(set(upright)) == len(upright) >= 2
    assert math.hypot(drawing.width, drawing.height) < 300


def test_groups_differ_in_black_and_white_and_are_named():
    drawing = draw(cloud(10_000))
    assert len(set(MARKERS)) == len(MARKERS)
    assert len({(dots.corners, dots.filled) for dots in drawing.dots if dots.radius == 1}) == 4
    assert "versicolor" in {label.text for label in drawing.labels}


def test_a_count_of_students_has_whole_ticks():
    labels = draw(Chart("", "", "", ("low", "high"), (0, 1), bars=True)).labels
    assert {label.text for label in labels if label.x < -3} - {""} == {"0", "1"}


def test_a_label_is_nearer_to_its_own_point_than_to_a_neighbour():
    points = ((44, 18), (38, 27), (38, 21), (44, 31), (32, 21), (44, 32))
    plot = Scatter("", "", "", (Series(points, labels=tuple("ABCDEF")),))
    drawing = draw(replace(plot, lines=(Line((40, 25), (2, 3), "PC1"),)))
    for name, own in zip("ABCDEF", drawing.dots[0].places, strict=True):
        (place,) = ((label.x, label.y) for label in drawing.labels if label.text == name)
        assert min(drawing.dots[0].places, key=lambda dot: math.dist(dot, place)) == own
