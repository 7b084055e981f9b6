"""The papers that are handed in online at this server. A restart finds them in their folders."""

from contextlib import suppress
from pathlib import Path

from eigenpaper.classroom.collecting import Desk
from eigenpaper.classroom.paper_folders import papers_in
from eigenpaper.errors import UserError
from eigenpaper.gradebook.entries import Seat


class Desks:
    def __init__(self, parent: Path) -> None:
        found = []
        for folder in papers_in(parent).values():
            with suppress(UserError):  # the teacher's pages say what is damaged
                if (desk := Desk(folder.path)).collected:
                    found.append(desk)
        # A copy of a folder has the same codes, and the first desk gets the answers. So copies go
        # last: they have fewer entries, or else a longer name.
        self._desks = sorted(found, key=lambda desk: (-len(desk.entries), len(desk.folder.name)))

    def of(self, folder: Path) -> Desk:
        desk = next((desk for desk in self._desks if desk.folder == folder), None)
        if desk:
            desk.refresh()
        else:
            desk = Desk(folder)
            self._desks = [*self._desks, desk]  # a new list, as other threads may be reading it
        return desk

    def prefer(self, desk: Desk) -> None:
        """From now on its codes lead to this folder, and not to a copy."""
        self._desks = [desk, *(other for other in self._desks if other is not desk)]

    def in_use(self) -> list[Desk]:
        """Those that have a collection, without the copies."""
        found: dict[str, Desk] = {}
        for desk in self._desks:
            if desk.collected and desk.folder.exists():
                found.setdefault(desk.collected.collection.seats[0].code, desk)
        return list(found.values())

    def open(self) -> list[Desk]:
        return [desk for desk in self.in_use() if desk.collected and desk.collected.is_open]

    def unreleased(self) -> list[Desk]:
        return [d for d in self.in_use() if d.collected and d.collected.state != "released"]

    def ticket_for(self, code: str) -> str:
        """Empty if the code is nobody's."""
        for desk in self.in_use():
            if desk.seat_of(ticket := desk.ticket(code)):
                return ticket
        return ""

    def holder_of(self, ticket: str) -> tuple[Desk, Seat] | None:
        desk = next((desk for desk in self.in_use() if desk.seat_of(ticket)), None)
        if not desk:
            return None
        if desk not in self.open():  # once closed, it may have been undone from the terminal
            desk.refresh()
        return (desk, seat) if (seat := desk.seat_of(ticket)) else None
