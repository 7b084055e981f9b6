"""The lesson's plots, and the tables that stand beside them."""

import math

import numpy as np
from msgspec.structs import replace

from eigenpaper.generator.formulas import as_floats
from eigenpaper.generator.working import scatter
from eigenpaper.generator.working.figures import point
from eigenpaper.generator.working.symbols import component
from eigenpaper.notation.blocks import Line, Point, Scatter, Series, Spans, Table, Turning
from eigenpaper.notation.tree import Node, Number, Suffixed
from eigenpaper.pca import Chain, Problem
from eigenpaper.pca.arithmetic import Vector
from eigenpaper.wording.words import Words

FIRST_ANGLE = 15  # well away from PC1, which is steep
ANGLES = (0, FIRST_ANGLE, 45, 90, 135)
PC1 = component(1)


def subjects(words: Words) -> tuple[str, str]:
    return words.text("lesson.x"), words.text("lesson.y")


def points_plot(marks: Chain, words: Words) -> Scatter:
    return scatter(marks, subjects(words), (), words, axes=False)


def turning_plot(marks: Chain, words: Words) -> Scatter:
    """A line in one position, which a browser lets the reader turn."""
    phrases = ("angle", "along", "across", "curve", "how", "to_peak")
    turning = Turning(
        divisor=marks["divisor"],
        peak=point(marks["pc1"]),
        peak_name=PC1.name,
        **{name: words.text(f"lesson.direction.{name}") for name in phrases},
    )
    alt = words.text("lesson.direction.plot", angle=_degrees(FIRST_ANGLE))
    plot = _projected(marks, _at_angle(FIRST_ANGLE), f"{FIRST_ANGLE}°", words)
    return replace(plot, alt=alt, turning=turning)


def angles_table(marks: Chain, words: Words) -> Table:
    """The variance and the error of the line in several positions, PC1 among them."""
    peak = math.degrees(math.atan(marks["pc_slope"]))
    names: dict[float, Spans] = {angle: (_degrees(angle),) for angle in ANGLES}
    names[peak] = (_degrees(peak), " (", PC1, ")")

    def row(angle: float) -> tuple[Spans, ...]:
        along = _variance_along(marks, _at_angle(angle))
        return names[angle], _two_places(along), _two_places(float(marks["trace"]) - along)

    heads = (words.say(f"lesson.direction.{name}") for name in ("angle", "along", "across"))
    return Table(tuple(heads), tuple(map(row, sorted(names))))


def projection_plot(marks: Chain, words: Words) -> Scatter:
    plot = _projected(marks, as_floats(marks["pc1"]), PC1.name, words)
    return replace(plot, alt=words.text("lesson.scores.plot"))


def regression_plot(marks: Chain, words: Words) -> Scatter:
    centre, slope = as_floats(marks["means"]), float(marks["regression_slope"])
    predicted = centre + np.outer(as_floats(marks["centred"])[:, 0], (1, slope))
    return replace(
        points_plot(marks, words),
        alt=words.text("lesson.regression.plot"),
        lines=(
            Line(point(centre), point(marks["pc1"]), PC1.name),
            Line(point(centre), (1, slope), dashed=True),
        ),
        links=_links(marks, predicted),
    )


def distances_table(marks: Chain, words: Words) -> Table:
    """How far the points are from each line, measured vertically and at a right angle."""

    def row(name: Spans, slope: float) -> tuple[Spans, ...]:
        perpendicular = _variance_along(marks, np.array([-slope, 1]))
        return name, _two_places(perpendicular * (1 + slope**2)), _two_places(perpendicular)

    heads = (words.say(f"lesson.regression.{name}") for name in ("vertical", "perpendicular"))
    rows = (
        row(words.say("lesson.regression.line"), float(marks["regression_slope"])),
        row((PC1,), float(marks["pc_slope"])),
    )
    return Table(((), *heads), rows)


def curve_plot(words: Words) -> Scatter:
    parabola = tuple((x, x**2 / 4) for x in range(-5, 6))
    return _with_pc1(words.text("lesson.limits.curve_plot"), parabola)


def groups_plot(words: Words) -> Scatter:
    upper = tuple((x, x / 2 + 2) for x in range(1, 11))
    lower = tuple((x + 1.5, y - 3) for x, y in upper)
    return _with_pc1(words.text("lesson.limits.groups_plot"), upper, lower)


def _with_pc1(alt: str, *groups: tuple[Point, ...]) -> Scatter:
    chain = Problem([member for group in groups for member in group]).chain()
    line = Line(point(chain["means"]), point(chain["pc1"]), PC1.name)
    return Scatter(alt, "x", "y", tuple(map(Series, groups)), (line,))


def _projected(marks: Chain, unit: Vector, name: str, words: Words) -> Scatter:
    centre = as_floats(marks["means"])
    feet = centre + np.outer(as_floats(marks["centred"]) @ unit, unit)
    line = Line(point(centre), point(unit), name)
    return replace(points_plot(marks, words), lines=(line,), links=_links(marks, feet))


def _links(marks: Chain, ends: Vector) -> tuple[tuple[Point, Point], ...]:
    return tuple(zip(map(point, marks["data"]), map(point, ends), strict=True))


def _variance_along(marks: Chain, direction: Vector) -> float:
    return float(marks.having({"direction": direction})["variance_along"])


def _at_angle(degrees: float) -> Vector:
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


def _degrees(angle: float) -> Node:
    return Suffixed(Number(f"{angle:.0f}"), "°")


def _two_places(value: float) -> Spans:
    return (Number(f"{value:.2f}"),)
