"""The lines and markers of a drawing in SVG. Each format sets the labels in its own way."""

from collections.abc import Iterable
from itertools import pairwise

from markupsafe import Markup

from eigenpaper.notation.blocks import Point
from eigenpaper.templates.drawing import Dots, Drawing, Stroke


def view_box(drawing: Drawing) -> Markup:
    top = -drawing.bottom - drawing.height
    return Markup(f"{drawing.left} {top} {drawing.width} {drawing.height}")


def shapes(drawing: Drawing) -> Markup:
    paths = "".join((*map(_stroke, drawing.strokes), *map(_dots, drawing.dots)))
    style = "fill='none' stroke='currentColor' stroke-width='.6' stroke-linejoin='round'"
    return Markup(f"<g transform='scale(1 -1)' {style}>{paths}</g>")


def _stroke(stroke: Stroke) -> str:
    path = "".join(f"M{_listed(run)}" for run in stroke.runs)
    grey = f" stroke='#{f'{round(stroke.shade * 255):02x}' * 3}'" if stroke.shade else ""
    return f"<path stroke-width='{stroke.weight:g}'{grey} d='{path}'/>"


def _dots(dots: Dots) -> str:
    if corners := dots.corners:
        steps = ((x - a, y - b) for (a, b), (x, y) in pairwise(corners))
        shape = f"m{_listed((corners[0], *steps))}z"
    else:
        r = dots.radius
        shape = f"m{-r:g} 0a{r:g} {r:g} 0 0 0 {2 * r:g} 0 {r:g} {r:g} 0 0 0 {-2 * r:g} 0z"
    path = "".join(f"M{x:g} {y:g}{shape}" for x, y in dots.places)
    fill = " fill='currentColor'" if dots.filled else ""
    return f"<path{fill} d='{path}'/>"


def _listed(points: Iterable[Point]) -> str:
    return " ".join([f"{x:.4g} {y:.4g}" for x, y in points])
