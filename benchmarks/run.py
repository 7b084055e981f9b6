"""Time eigenpaper beside the script that a teacher would write instead, and print the ratios.

    python benchmarks/run.py path/to/baseline.py [papers question answer start scale]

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

ANSWERS = Path(__file__).parents[1] / "tests" / "cases" / "answers.jsonl"
EIGENPAPER = str(Path(sys.executable).with_name("eigenpaper"))
FOLDERS = (f"paper-{number}" for number in count())

Row = tuple[str, float, float, str]  # what was timed, ours, theirs, and the target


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


def papers(baseline: str) -> Iterator[Row]:
    ours, theirs = medians(
        5,
        lambda: process(EIGENPAPER, "make", "drill", "--sets=40", "--out", next(FOLDERS))[0],
        lambda: reported(baseline, "papers", "40"),
    )
    yield "`make drill --sets 40`", ours, theirs, "4× faster"


def question(baseline: str) -> Iterator[Row]:
    ours, theirs = medians(
        3, lambda: reported(__file__, "--question"), lambda: reported(baseline, "questions", "300")
    )
    yield "`solve(generate(…)).to_dict()`", ours, theirs, "3× faster"


def answer(baseline: str) -> Iterator[Row]:
    ours, theirs = medians(
        15,
        lambda: reported(__file__, "--answer"),
        lambda: reported(baseline, "answers", str(ANSWERS)),
    )
    yield "`check`, median right answer", ours, theirs, "5× faster"


def start(_baseline: str) -> Iterator[Row]:
    def beside(arguments: list[str], imports: str) -> list[float]:
        return medians(
            21,
            lambda: process(EIGENPAPER, *arguments)[0],
            lambda: process(sys.executable, "-c", f"import {imports}")[0],
        )

    ours, theirs = beside(["--help"], "click")
    yield "`eigenpaper --help`", ours, theirs, "within 2×"
    ours, theirs = beside(["check", "--matrix", "5 4; 4 5", "pc1=(1,1)/√2"], "numpy, click")
    yield "`eigenpaper check`", ours, theirs, "within 2×"


def scale(_baseline: str) -> Iterator[Row]:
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
        yield f"`{job}`, 400 students against 40", large[job][0], small[job][0], "within 12×"
        yield f"`{job}`, the same in memory", large[job][1], small[job][1], "within 2×"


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


def report(baseline: str, wanted: list[str]) -> None:
    print("| Work | Ours | Beside | Ratio | Target |\n|---|---|---|---|---|")
    for benchmark in (papers, question, answer, start, scale):
        if benchmark.__name__ in wanted or not wanted:
            for work, ours, theirs, target in benchmark(baseline):
                ratio = theirs / ours if "faster" in target else ours / theirs
                print(f"| {work} | {ours:.3g} | {theirs:.3g} | {ratio:.1f}× | {target} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--question"]:
            print(time_question())
        case ["--answer"]:
            print(time_answer())
        case [baseline, *wanted]:
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
            script = str(Path(baseline).resolve())
            with tempfile.TemporaryDirectory() as scratch:
                os.chdir(scratch)
                report(script, wanted)
        case _:
            sys.exit(__doc__)
