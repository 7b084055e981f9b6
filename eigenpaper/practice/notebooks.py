"""Students' work on pages that they may leave and come back to. It is held in memory only."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field

from eigenpaper.practice.attempt import Progress

MOST_PAGES = 5000  # more than sixty students can fill with the longest paper


@dataclass
class Notebooks:
    _pages: OrderedDict[Hashable, Progress] = field(default_factory=OrderedDict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def read(self, owner: str, page: Hashable) -> Progress:
        with self._lock:
            return self._pages.get((owner, page), Progress())

    def write(self, owner: str, page: Hashable, progress: Progress) -> None:
        """When there are too many pages, the one that was written longest ago is dropped."""
        with self._lock:
            self._pages[owner, page] = progress
            self._pages.move_to_end((owner, page))
            if len(self._pages) > MOST_PAGES:
                self._pages.popitem(last=False)
