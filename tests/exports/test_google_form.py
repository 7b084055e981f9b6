"""The script has not been run at Google. Here Node runs it against a stand-in for FormApp."""

import json
import os
import shutil
import subprocess

import pytest
from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.exports.google_form import script
from eigenpaper.intake.roster import RosterRow
from eigenpaper.paper import Header
from tests.school import LABELS, School, quiz

NASTY = '"); throw 1; // */ `${x}` \\ </script>'
ROSTER = (RosterRow("1", "May"), RosterRow("02", "May"), RosterRow("3", NASTY), RosterRow("4", ""))

STAND_IN = """
const made = [];
function recorder(kind) {
  const record = { kind };
  made.push(record);
  const thing = new Proxy({}, {
    has: () => true,
    get: (_, method) => (value) => {
      if (method.startsWith("add")) return recorder(method);
      if (method.startsWith("get")) return "a link";
      record[method] = value;
      return thing;
    },
  });
  return thing;
}
const FormApp = { create: (title) => recorder("form").setTitle(title) };
const Logger = { log() {} };
"""


def run(paper):
    if not (node := shutil.which("node")):
        pytest.skip("needs Node on the PATH")
    program = STAND_IN + script(paper, "en") + "createForm(); console.log(JSON.stringify(made));"
    done = subprocess.run([node], input=program.encode(), capture_output=True, check=True)
    form, *items = json.loads(done.stdout)
    return form, {item["setTitle"]: item for item in items}


def response(items, answers):
    return {"Timestamp": "2026/09/04 7:51:43 PM GMT+5:30"} | {
        title: answers.get(title, item.get("setChoiceValues", [""])[0])
        for title, item in items.items()
    }


def test_the_forms_export_is_marked_as_it_is(tmp_path):
    school = School(tmp_path, replace(quiz(ROSTER), header=Header(title={"en": NASTY})))
    form, items = run(school.paper)
    assert (form["setTitle"], form["setPublished"]) == (NASTY, True)
    assert list(items)[:-1] == ["Roll", *LABELS]
    assert "row by row" in items["Q2(a)"]["setHelpText"]
    choices = items["Roll"]["setChoiceValues"]
    assert choices[2] == f"3 · {NASTY}"
    rows = [
        response(items, school.row(student.roll) | {"Roll": choice})
        for student, choice in zip(ROSTER, choices, strict=True)
    ]
    assert school.mark(rows) == {"1": 10, "02": 10, "3": 10, "4": 10}
    assert not any("Ignored" in message for message in school.run.messages)


def test_with_no_roster_it_asks_for_the_set_and_another_papers_form_is_refused(tmp_path):
    school = School(tmp_path, quiz((), 2))
    answers = school.row("7", "B") | {"Set": "B", "Name": "Asha"}
    assert school.mark([response(run(school.paper)[1], answers)]) == {"7": 10}
    with pytest.raises(UserError, match="another paper"):
        school.mark([response(run(quiz((), 3))[1], answers | {"Roll": "8"})])


def test_it_is_the_same_whatever_the_answers_are():
    def without_stamp(sets):
        return script(replace(quiz(), sets=sets), "en").rpartition("Paper ")[0]

    sets = quiz().sets
    others = tuple(replace(set_, questions=sets[0].questions) for set_ in sets)
    assert without_stamp(sets) == without_stamp(others)


@pytest.mark.parametrize("roster", [ROSTER, ()])
def test_it_fits_googles_published_types(tmp_path, roster):
    if not (modules := os.environ.get("NODE_MODULES")):
        pytest.skip("needs NODE_MODULES, with typescript and @types/google-apps-script")
    (tmp_path / "form.ts").write_text(script(quiz(roster, 2), "both"), encoding="utf-8")
    options = [
        "--strict",
        "--noEmit",
        "--skipLibCheck",
        "--lib",
        "es2020",
        "--types",
        "google-apps-script",
    ]
    command = [f"{modules}/.bin/tsc", *options, "--typeRoots", f"{modules}/@types", "form.ts"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")
