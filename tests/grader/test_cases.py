import json
from pathlib import Path

import pytest

from eigenpaper import Problem, check

STATUSES = {
    "correct": {"correct"},
    "carried": {"carried", "correct"},
    "wrong": {"wrong", "partial"},
    "unreadable": {"unreadable", "blank"},
}
CASES = [
    pytest.param(json.loads(line), id=f"{path.stem}-{number}")
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    verdicts = check(Problem(**case["problem"]), case["answers"])
    for part, outcome in case["expect"].items():
        assert verdicts[part].status in STATUSES[outcome], (case["answers"][part], verdicts[part])
        assert "mistake" not in case or case["mistake"] in verdicts[part].mistakes
