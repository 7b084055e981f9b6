"""Sixty students type into a real server on loopback, which is killed and restarted midway.

    python benchmarks/collect.py [seconds]

Each saves once a second on average, as a browser does for someone who never stops typing. At the
end, every answer that the server called saved is looked for in the gradebook.
"""

import json
import os
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path
from urllib.parse import urlencode

from eigenpaper import files
from eigenpaper.classroom import marking
from eigenpaper.classroom.collecting import Desk
from eigenpaper.classroom.making import Order, draw
from eigenpaper.gradebook.entries import Seat, Typed
from eigenpaper.intake.roster import RosterRow
from eigenpaper.paper import key_of, paper_file

STUDENTS = 60
KEYS_A_SAVE = 3


class Student:
    def __init__(self, address: str, seat: Seat, key: dict[str, str]) -> None:
        self.seat, self.key, self.rng = seat, key, random.Random(seat.roll)
        self.connection = HTTPConnection(address, timeout=8)
        self.headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self.saved: list[tuple[str, str]] = []  # each label and text that the server confirmed
        self.times: list[float] = []
        self.failures = 0
        opened, _ = self.send("/paper/open", {"code": seat.code})
        self.headers["Cookie"] = opened.headers["Set-Cookie"].partition(";")[0]
        _, page = self.send("/paper")
        self.whose = re.findall('name="whose" value="(.*?)"', page.decode())[0]

    def send(self, path: str, form: dict[str, str] | None = None) -> tuple[HTTPResponse, bytes]:
        body = urlencode(form) if form else None
        self.connection.request("POST" if form else "GET", path, body, self.headers)
        response = self.connection.getresponse()
        return response, response.read()

    def type_until(self, end: float) -> None:
        for label, answer in self.key.items():
            for length in range(KEYS_A_SAVE, len(answer[:60]) + KEYS_A_SAVE, KEYS_A_SAVE):
                while not self.save(label, answer[:length].strip()):
                    if time.monotonic() > end + 30:
                        raise RuntimeError("The server did not come back.")
                if time.monotonic() > end:
                    return

    def save(self, label: str, text: str) -> bool:
        time.sleep(self.rng.uniform(0.5, 1.5))
        start = time.perf_counter()
        try:
            _, reply = self.send("/paper/save", {"whose": self.whose, f"answer {label}": text})
        except (OSError, HTTPException):
            self.connection.close()
            self.failures += 1
            return False
        self.times.append(time.perf_counter() - start)
        assert json.loads(reply)["taken"] == [label]
        self.saved.append((label, text))
        return True


def start_server(folder: Path, port: int) -> subprocess.Popen[str]:
    options = ["--collect", f"--port={port}", "--no-browser"]
    command = [sys.executable, "-m", "eigenpaper", "serve", str(folder), *options]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    next(line for line in server.stdout if "Ctrl+C" in line)
    return server


def cpu_seconds(server: subprocess.Popen[str]) -> float:
    """On Linux."""
    fields = Path(f"/proc/{server.pid}/stat").read_text(encoding="ascii").split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def run(folder: Path, seconds: float) -> tuple[list[Student], float]:
    """Also returns the server's CPU time for each save, up to the kill."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = start_server(folder, port)
    try:
        desk = Desk(folder)
        seats = desk.collected.collection.seats
        students = [Student(f"127.0.0.1:{port}", s, key_of(desk.set_of(s))) for s in seats]
        end, cpu_before = time.monotonic() + seconds, cpu_seconds(server)
        with ThreadPoolExecutor(STUDENTS) as pool:
            typing = [pool.submit(student.type_until, end) for student in students]
            time.sleep(seconds / 2)
            cpu = (cpu_seconds(server) - cpu_before) / sum(len(s.times) for s in students)
            server.kill()
            server.wait()
            server = start_server(folder, port)
        for job in typing:
            job.result()
    finally:
        server.kill()
    return students, cpu


def count_lost(folder: Path, students: list[Student]) -> int:
    """Saves that are in no entry, and last answers that are not the ones marked."""
    book = marking.load(folder)
    saves = (entry for entry in book.entries if isinstance(entry, Typed))
    stored = {(entry.roll, *answer) for entry in saves for answer in entry.answers.items()}
    scripts = book.classwork().attendance.present
    lost = sum((s.seat.roll, *answer) not in stored for s in students for answer in s.saved)
    return lost + sum(scripts[s.seat.roll].answered != dict(s.saved) for s in students)


def main(seconds: float) -> None:
    roster = [RosterRow(str(roll), f"Student {roll}") for roll in range(1, STUDENTS + 1)]
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place) / "test"
        files.save(paper_file(folder), draw(Order(blueprint="unit-test", roster=roster)).to_json())
        students, cpu = run(folder, seconds)
        lost = count_lost(folder, students)
    times = sorted(1000 * taken for student in students for taken in student.times)
    print(f"{len(times)} saves, {lost} lost; {sum(s.failures for s in students)} tried again")
    print(f"Median {statistics.median(times):.0f} ms, 95% {times[len(times) * 95 // 100]:.0f} ms,")
    print(f"slowest {times[-1]:.0f} ms; {1000 * cpu:.1f} ms of the server's CPU for each save")
    sys.exit(bool(lost))


if __name__ == "__main__":
    main(min(float(sys.argv[1]), 600) if sys.argv[1:] else 40)
