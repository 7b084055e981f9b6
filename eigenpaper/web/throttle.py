"""Slowing down whoever tries one wrong code after another."""

import threading
import time
from collections import deque

TRIES = 5
SECONDS = 30


class Throttle:
    """It refuses at once. Sleeping would take a thread from students who are saving."""

    def __init__(self) -> None:
        self._tries: dict[str, deque[float]] = {}
        self._lock = threading.Lock()

    def take_try(self, device: str) -> bool:
        """False if the device has used all its tries lately."""
        with self._lock:
            tries, now = self._tries.setdefault(device, deque(maxlen=TRIES)), time.monotonic()
            if len(tries) == TRIES and now - tries[0] < SECONDS:
                return False
            tries.append(now)
            return True

    def give_back(self, device: str) -> None:
        """A right code uses up no try, and does not forgive the wrong ones before it."""
        with self._lock:
            self._tries[device].pop()
