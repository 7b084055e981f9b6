"""A simulated class sits a paper on its answer sheets, and the pile is photographed."""

from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from benchmarks.scanning import camera
from benchmarks.scanning.pen import STRIKES, Digits, Pen
from eigenpaper.boxes import PLAIN_NUMBER
from eigenpaper.classroom.answer_sheets import print_answer_sheets
from eigenpaper.classroom.batches import BATCH
from eigenpaper.classroom.making import Order, draw
from eigenpaper.documents.answer_sheets.planning import key_of_fields
from eigenpaper.files import save
from eigenpaper.gradebook.plan_file import read_plan
from eigenpaper.paper import Student, paper_file, read_paper
from eigenpaper.sheet_plan import OPTION, ROLL_DIGITS, SET, Box, Bubbles, Page

RIGHT = 0.7  # the share of answers; each of the others is a near miss in one box
STRUCK = 0.04  # of right answers, in which one box is struck out and not written again
REWRITTEN = 0.04  # of answers, in which a wrong number is struck out and a spare box used
CHANGED = 0.03  # of rows of bubbles, in which one is crossed out and another filled


@dataclass
class Script:
    """What one photographed page really says, by the id of each field."""

    file: str
    roll: str
    route: str
    meant: dict[str, str] = field(default_factory=dict)
    near_misses: set[str] = field(default_factory=set)
    struck: dict[str, str] = field(default_factory=dict)  # with how it was struck
    rewritten: set[str] = field(default_factory=set)


def set_unit_test(folder: Path, on_roster: int, seed: int) -> None:
    """Ten sets, of which only the answer sheets are printed."""
    paper = draw(Order(blueprint="unit-test", sets=10, seed=seed))
    students = (
        Student(roll=str(roll), name=f"Student {roll}", set=set_.name)
        for roll, set_ in zip(range(1, on_roster + 1), cycle(paper.sets))
    )
    paper = replace(paper, students=tuple(students))
    save(paper_file(folder), paper.to_json())
    print_answer_sheets(paper, folder, paper.lang)


def sit(folder: Path, photos: Path, digits: Digits, students: int, seed: int) -> list[Script]:
    """Write the pile into `photos`, in no order. Half of the sheets are photocopies."""
    paper, plan = read_paper(folder), read_plan(folder)
    sets = {set_.name: set_ for set_ in paper.sets}
    pdfs = sorted(folder.glob("students/answer-sheets*.pdf"))
    photos.mkdir(parents=True, exist_ok=True)
    scripts = []
    for student in range(students):
        random = np.random.default_rng([seed, student])
        number = student % len(plan.sheets)
        sheet, layout = plan.sheets[number], plan.layout(number)
        roll, set_name = sheet.roll or str(student + 1), sheet.set or random.choice(list(sets))
        key = key_of_fields(sets[set_name], layout)
        if not sheet.roll:
            key |= {SET: str(set_name), **dict(zip(ROLL_DIGITS, roll.zfill(3), strict=True))}
        count = len(layout.pages)
        first_page = number % BATCH * (count + count % 2 if count > 1 else 1)
        for place, page in enumerate(layout.pages):
            blank = camera.printed(pdfs[number // BATCH], first_page + place)
            pen = Pen(camera.photocopied(blank, random) if student % 2 else blank, digits, random)
            route = camera.ROUTES[student % len(camera.ROUTES)]
            script = Script(f"IMG_{random.integers(10**8):08}.jpg", roll, route)
            _fill_in(page, key, pen, script, random)
            (photos / script.file).write_bytes(
                camera.photographed(pen.written_page(), route, random)
            )
            scripts.append(script)
    return scripts


def _fill_in(
    page: Page, key: dict[str, str], pen: Pen, script: Script, random: np.random.Generator
) -> None:
    for row in page.bubbles:
        _choose(row, key[row.id], pen, script, random)
    spares = list(page.spares)
    for part in dict.fromkeys(box.part for box in page.boxes):
        boxes = [box for box in page.boxes if box.part == part and key[box.id]]
        script.meant |= {box.id: key[box.id] for box in boxes}
        chosen = boxes[random.integers(len(boxes))]
        how = STRIKES[random.integers(len(STRIKES))]
        if random.random() > RIGHT:
            script.meant[chosen.id] = _near_miss(key[chosen.id], chosen, random)
            script.near_misses.add(chosen.id)
        elif random.random() < STRUCK:
            pen.strike(chosen, *pen.write(chosen, script.meant.pop(chosen.id)), how)
            script.struck[chosen.id] = how
        if chosen.id in script.meant and spares and random.random() < REWRITTEN:
            pen.strike(chosen, *pen.write(chosen, _near_miss(key[chosen.id], chosen, random)), how)
            spare = spares.pop(0)
            pen.write(spare.target, str(chosen.number))
            pen.write(spare.value, script.meant[chosen.id])
            script.rewritten.add(chosen.id)
        for box in boxes:
            if box.id in script.meant and box.id not in script.rewritten:
                pen.write(box, script.meant[box.id])


def _choose(
    row: Bubbles, right: str, pen: Pen, script: Script, random: np.random.Generator
) -> None:
    centres = dict(zip(row.values, row.centres(), strict=True))
    others = [value for value in row.values if value != right]
    chosen = str(random.choice(others)) if row.name == OPTION and random.random() > RIGHT else right
    if random.random() < CHANGED:
        first = centres[random.choice([value for value in row.values if value != chosen])]
        pen.fill(first)
        pen.cross(first)
    pen.fill(centres[chosen])
    script.meant[row.id] = chosen


def _near_miss(right: str, box: Box, random: np.random.Generator) -> str:
    """One slip: a digit changed, the sign, two characters swapped, or one left out."""
    while True:
        at = random.integers(len(right))
        slips = [
            right[:at] + str(random.integers(10)) + right[at + 1 :],
            right[:at] + str(random.integers(10)) + right[at + 1 :],
            right[1:] if right.startswith("-") else f"-{right}",
            right[:at] + right[at : at + 2][::-1] + right[at + 2 :],
            right[:at] + right[at + 1 :],
        ]
        slip = slips[random.integers(len(slips))]
        is_number = PLAIN_NUMBER.fullmatch(slip) and not slip.endswith(".")
        if is_number and len(slip) <= box.cells and float(slip) != float(right):
            return slip
