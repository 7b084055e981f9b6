"""Sixty students use a real server on loopback for a minute. Prints errors and response times.

    python benchmarks/web.py [seconds]

Each sends a request every second on average, far faster than anyone works. Then the teacher's pages
are timed one at a time, on a unit test for a class of 40.
"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from eigenpaper.practice.course import LEVELS

STUDENTS = 60
PAUSE = 2.0  # the longest, in seconds
ANSWERS = ("9, 1", "(1, 2)/√5", "[5, 4; 4, 5]", "λ² − 10λ + 9 = 0", "90%", "7", "1/2√2")
PAPER = "/teacher/papers/papers-unit-test"

times: dict[str, list[float]] = defaultdict(list)
errors: list[str] = []


class Visitor:
    def __init__(self, address: str, seed: int = 0, pause: float = 0) -> None:
        self.connection = HTTPConnection(address, timeout=60)
        self.rng, self.pause = random.Random(seed), pause

    def ask(self, name: str, path: str, form: dict[str, str] | None = None) -> str:
        body = None if form is None else urlencode(form).encode()
        return self.send(name, path, body, "application/x-www-form-urlencoded").decode()

    def send(self, name: str, path: str, body: bytes | None = None, kind: str = "") -> bytes:
        time.sleep(self.rng.uniform(0, self.pause))
        start = time.perf_counter()
        try:
            self.connection.request("POST" if body else "GET", path, body, {"Content-Type": kind})
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, HTTPException) as error:
            errors.append(f"{path}: {error!r}")
            self.connection.close()
            return b""
        times[name].append(time.perf_counter() - start)
        if response.status >= 400:
            errors.append(f"{path}: {response.status}")
        return content

    def work(self, name: str, path: str) -> None:
        """Open a question, then type, check, take a hint and see the working of its first part."""
        page = self.ask(name, path)
        label = unescape(found[1]) if (found := re.search('name="answer (.*?)"', page)) else ""
        if label:
            answer = "(B)" if 'type="radio"' in page else self.rng.choice(ANSWERS)
            for length in (2, len(answer)):
                self.ask("Echo", path, {"echo": label, "text": answer[:length]})
            self.ask("Check", path, {"check": label, f"answer {label}": answer})
            progress = json.dumps({"answers": {label: answer}})
            self.ask("Hint", path, {"hint": label, "progress": progress})
            self.ask("Working", path, {"show": label, "progress": progress})


def student(address: str, seed: int, until: float) -> None:
    visitor = Visitor(address, seed, PAUSE)
    rng = visitor.rng
    visitor.ask("Home", "/")
    course = f"/practice?level={rng.choice(LEVELS)}&seed={seed}"
    for number in count(1):
        if time.monotonic() > until:
            return
        if (chance := rng.random()) < 0.6:
            visitor.work("Fresh question", f"{course}&number={number}")
        elif chance < 0.9:
            visitor.work("Printed question", f"/sheet/{rng.choice('ABCD')}/{rng.randint(1, 12)}")
        else:
            rows = ";".join(f"{rng.randrange(50)}+{rng.randrange(50)}" for _ in range(6))
            visitor.ask("Own problem, worked", f"/own?view=working&rows={rows}")


def setting(teacher: Visitor) -> None:
    roster = "\n".join(f"{roll}\tStudent" for roll in range(1, 41))
    order = {"blueprint": "unit-test", "formats": "pdf", "roster": roster, "seed": "1"}
    teacher.ask("Teacher: new paper", "/teacher/new")
    teacher.ask("Teacher: preview", "/teacher/new", order)
    teacher.ask("Teacher: make 40 papers", "/teacher/new", {**order, "make": ""})
    teacher.ask("Teacher: open to students", f"{PAPER}/share", {"share": "solutions"})


def marking(teacher: Visitor) -> None:
    teacher.ask("Teacher: list", "/teacher/")
    teacher.ask("Teacher: files", PAPER)
    teacher.send("Teacher: zip of papers", f"{PAPER}/files/students.zip")
    key = teacher.send("Teacher: one file", f"{PAPER}/files/teacher/key.xlsx")
    head = b'--b0undary\r\nContent-Disposition: form-data; name="responses"; filename="r.xlsx"\r\n'
    body = b"%s\r\n%s\r\n--b0undary--\r\n" % (head, key)
    kind = "multipart/form-data; boundary=b0undary"
    teacher.send("Teacher: mark 40 scripts", f"{PAPER}/responses", body, kind)
    teacher.ask("Teacher: review", f"{PAPER}/review")
    teacher.ask("Teacher: results", f"{PAPER}/report")


def run(address: str, seconds: float) -> None:
    setting(Visitor(address))
    until = time.monotonic() + seconds
    with ThreadPoolExecutor(STUDENTS) as pool:
        list(pool.map(lambda seed: student(address, seed, until), range(STUDENTS)))
    marking(Visitor(address))


def main(seconds: float) -> None:
    command = [sys.executable, "-m", "eigenpaper", "serve", "--port=0", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as place,
        subprocess.Popen(command, cwd=Path(place), stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            run(urlsplit(server.stdout.readline().split()[-1]).netloc, seconds)
        finally:
            server.terminate()
    print("| Request | Count | Median, ms | 95%, ms | Slowest, ms |\n|---|--:|--:|--:|--:|")
    for name, taken in sorted(times.items(), key=lambda pair: pair[0].startswith("Teacher")):
        figures = statistics.median(taken), sorted(taken)[len(taken) * 95 // 100], max(taken)
        print(f"| {name} | {len(taken)} | {' | '.join(f'{1000 * x:.0f}' for x in figures)} |")
    print(f"\n{sum(map(len, times.values()))} requests, {len(errors)} errors", *errors, sep="\n")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main(min(float(sys.argv[1]), 600) if sys.argv[1:] else 60)
