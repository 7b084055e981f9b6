"""A table that fits a phone: turned if it is wide and short, and cut into several if need be."""

from eigenpaper.notation.blocks import Table
from eigenpaper.templates.fitting import Fitted, fit

PAGE_ROOM = 44  # ems across a printed page
PHONE_ROOM = 15  # ems left in a part of a question, on a screen 360 pixels wide


def versions(table: Table) -> dict[str, list[Fitted]]:
    """By the class that shows it: one version for all screens, or a wide and a narrow one."""
    wide = list(fit(table, PAGE_ROOM, smallest=1))
    if table.prose or len(list(fit(table, PHONE_ROOM, smallest=1))) <= 1:  # sentences wrap
        return {"ep-anywhere": wide}
    ways = [table, _turned(table)] if table.header else [table]
    narrow = min((list(fit(way, PHONE_ROOM)) for way in ways), key=_cost)
    return {"ep-on-wide": wide, "ep-on-narrow": narrow}


def _turned(table: Table) -> Table:
    header, *rows = zip(table.header, *table.rows, strict=True)
    return Table(header, tuple(rows))


def _cost(parts: list[Fitted]) -> tuple[int, float]:
    """Fewer parts are better, and then larger type."""
    return len(parts), -min(part.scale for part in parts)
