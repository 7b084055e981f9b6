"""Time eigenpaper beside the script that a teacher would write instead, and print the ratios.

    python benchmarks/run.py [papers question answer start scale]

Each pair runs turn about, in new processes, and the medians are compared. Needs Linux or macOS for
the memory figures, and pdflatex for the baseline's papers.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

ANSWERS = Path(__file__).resolve().parents[1] / "tests" / "cases" / "answers.jsonl"
THIS_FILE = str(Path(__file__).resolve())
BASELINE = str(Path(__file__).resolve().with_name("baseline.py"))
EIGENPAPER = str(Path(sys.executable).with_name("eigenpaper"))
FOLDERS = (f"paper-{number}" for number in count())

# What was timed, ours, theirs, and what the ratio is: faster, or as much.
Row = tuple[str, float, float, str]


def process(*command: str) -> tuple[float, float]:
    """Seconds, and peak memory in the system's unit."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss


def reported(script: str, *arguments: str) -> float:
    return float(subprocess.check_output([sys.executable, script, *arguments]))


def medians(rounds: int, ours: Callable[[], float], theirs: Callable[[], float]) -> list[float]:
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    return [statistics.median(side) for side in zip(*pairs, strict=True)]


def papers() -> Iterator[Row]:
    def make(*options: str) -> float:
        command = (EIGENPAPER, "make", "drill", "--sets=40", "--out", next(FOLDERS), *options)
        return process(*command)[0]

    rounds = [
        (make(), make("--worked=first"), reported(BASELINE, "papers", "40")) for _ in range(7)
    ]
    every, first, theirs = (statistics.median(times) for times in zip(*rounds, strict=True))
    yield "`make drill --sets 40`", every, theirs, "faster"
    yield "The same with `--worked first`", first, theirs, "faster"


def question() -> Iterator[Row]:
    ours, theirs = medians(
        3, lambda: reported(THIS_FILE, "--question"), lambda: reported(BASELINE, "questions", "300")
    )
    yield "`solve(generate(…)).to_dict()`", ours, theirs, "faster"


def answer() -> Iterator[Row]:
    ours, theirs = medians(
        15,
        lambda: reported(THIS_FILE, "--answer"),
        lambda: reported(BASELINE, "answers", str(ANSWERS)),
    )
    yield "`check`, median right answer", ours, theirs, "faster"


def start() -> Iterator[Row]:
    def beside(arguments: list[str], imports: str) -> list[float]:
        return medians(
            21,
            lambda: process(EIGENPAPER, *arguments)[0],
            lambda: process(sys.executable, "-c", f"import {imports}")[0],
        )

    ours, theirs = beside(["--help"], "click")
    yield "`eigenpaper --help`", ours, theirs, "as much"
    ours, theirs = beside(["check", "--matrix", "5 4; 4 5", "pc1=(1,1)/√2"], "numpy, click")
    yield "`eigenpaper check`", ours, theirs, "as much"


def scale() -> Iterator[Row]:
    def class_of(size: int) -> dict[str, tuple[float, float]]:
        rows = "".join(f"{roll},Student {roll}\n" for roll in range(1, size + 1))
        Path("roster.csv").write_text(f"Roll,Name\n{rows}", encoding="utf-8")
        folder = next(FOLDERS)
        return {
            "make": process(EIGENPAPER, "make", "drill", "--roster=roster.csv", "--out", folder),
            "mark": process(EIGENPAPER, "mark", folder, f"{folder}/teacher/key.xlsx"),
        }

    small, large = class_of(40), class_of(400)
    for job in small:
        yield f"`{job}`, 400 students against 40", large[job][0], small[job][0], "as much"
        yield f"`{job}`, the same in memory", large[job][1], small[job][1], "as much"


def time_question() -> float:
    from eigenpaper import generate, solve

    solve(generate(size=2)).to_dict()  # the baseline also draws one before it starts its clock
    first, began = time.time_ns(), time.perf_counter()
    for seed in range(first, first + 300):
        solve(generate(size=2, seed=seed)).to_dict()
    return (time.perf_counter() - began) / 300


def time_answer() -> float:
    """Each text is seen once, as a student's is."""
    from eigenpaper import Problem, check

    times = []
    for case in map(json.loads, ANSWERS.read_text(encoding="utf-8").splitlines()):
        if set(case["expect"].values()) == {"correct"}:
            problem, began = Problem(**case["problem"]), time.perf_counter()
            check(problem, case["answers"])
            times.append(time.perf_counter() - began)
    return statistics.median(times)


def report(wanted: list[str]) -> None:
    print("| Work | Ours | Beside | Ratio |\n|---|---|---|---|")
    for benchmark in (papers, question, answer, start, scale):
        if benchmark.__name__ in wanted or not wanted:
            for work, ours, theirs, sense in benchmark():
                ratio = theirs / ours if sense == "faster" else ours / theirs
                print(f"| {work} | {ours:.3g} | {theirs:.3g} | {ratio:.1f}× {sense} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--question"]:
            print(time_question())
        case ["--answer"]:
            print(time_answer())
        case wanted:
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
            with tempfile.TemporaryDirectory() as scratch:
                os.chdir(scratch)
                report(wanted)
