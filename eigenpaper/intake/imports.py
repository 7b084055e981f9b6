"""Adding the rows of a file to the gradebook: as a new form, a new version of one, or a trial."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Import, Submission, in_force
from eigenpaper.gradebook.forms import earlier_version, rows_gone, same_content
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.stamp import stamp_header, stamp_in
from eigenpaper.intake.choices import Choices
from eigenpaper.intake.columns import QUIZ_COLUMN
from eigenpaper.intake.refusals import refuse_if_doubtful
from eigenpaper.intake.responses import Responses
from eigenpaper.paper import Paper, key_of

TRIAL_FORM = "trial"  # each trial takes the place of the one before


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    marks: bool = False  # the files hold the teacher's marks, and not answers
    replace: bool = False  # take them even if they do not look right
    fresh: bool = False  # earlier files of their kind stop counting
    columns: Choices = field(default_factory=dict)  # where the headers do not say


def is_trial(paper: Paper, file: Responses, options: ImportOptions) -> bool:
    """Whether it is the key as `make` wrote it, under any name. One changed cell makes it real."""
    if options.marks or options.replace or any(row.sent for row in file.scripts):
        return False
    rolls = [student.roll for student in paper.students] or [set_.name for set_ in paper.sets]
    is_everyone = sorted(row.roll for row in file.scripts) == sorted(rolls)
    is_entry_sheet = stamp_header(paper) in file.ignored
    return (
        is_everyone and not is_entry_sheet and len(_keys_among(paper, file.scripts)) == len(rolls)
    )


def _keys_among(paper: Paper, rows: Sequence[Submission]) -> list[Submission]:
    """The rows that are their set's key, letter for letter."""
    sets = {set_.name: set_ for set_ in paper.sets}
    return [row for row in rows if row.set in sets and row.answered == key_of(sets[row.set])]


def take_in(book: Gradebook, files: Sequence[Responses], options: ImportOptions) -> list[str]:
    """Returns remarks. Raises `UserError` if a file is refused, so that none of them is saved."""
    if files and _are_counted_already(book, files, options):
        return [f"{file.file} has been marked already." for file in files]
    remarks: list[str] = []
    for place, file in enumerate(files):
        new = _as_import(book, file, options, is_first=place == 0)
        if new.again and not new.fresh and not _was_replaced(book, new):
            remarks.append(f"{file.file} has been marked already.")
            continue
        before, after = book.classwork(new.trial), book.supposing([new], new.trial)
        if not (options.replace or new.trial):
            refuse_if_doubtful(new, file.ignored, before, after)
        book.add_with_changes(new, after)
        remarks += _remarks(file, new, before, after)
    return remarks


def _as_import(book: Gradebook, file: Responses, options: ImportOptions, is_first: bool) -> Import:
    if not any(row.answered for row in file.scripts):
        what = "marks" if options.marks else "answers"
        raise UserError(
            f"There are no {what} in {file.file}, so nothing has changed; fill it in and save it."
        )
    trial = is_trial(book.paper, file, options)
    new = Import(
        file=file.file,
        form=TRIAL_FORM,
        rows=tuple(file.scripts),
        worksheet=file.worksheet,
        holds_marks=options.marks,
        fresh=options.fresh and is_first and not trial,
        trial=trial,
    )
    if twin := _last_twin(book, new):
        return replace(new, form=twin.form, again=True)
    if trial:
        return new
    earlier = earlier_version(new, book.classwork().attendance.forms)
    return replace(new, form=earlier.form if earlier else new.id)


def _last_twin(book: Gradebook, new: Import) -> Import | None:
    """The last time that the same content was marked."""
    imports = (entry for entry in reversed(in_force(book.entries)) if isinstance(entry, Import))
    return next((old for old in imports if old.trial == new.trial and same_content(old, new)), None)


def _was_replaced(book: Gradebook, new: Import) -> bool:
    """Whether anything that the file says has changed since it was last marked."""
    twin = _last_twin(book, new)
    if not twin or not any(f.latest is twin for f in book.classwork(new.trial).attendance.forms):
        return True
    then, now = _content(book.just_after(twin)), _content(book.classwork(new.trial))
    if_again = _content(book.supposing([new], new.trial))
    its_own = (cell for cell, text in then.items() if if_again.get(cell) == text)
    return any(now.get(cell) != then[cell] for cell in its_own)


def _are_counted_already(
    book: Gradebook, files: Sequence[Responses], options: ImportOptions
) -> bool:
    """Whether the files were all marked before, and together give what stands now."""
    imports = [_as_import(book, f, options, place == 0) for place, f in enumerate(files)]
    return all(new.again for new in imports) and all(
        _content(book.supposing(imports, trial)) == _content(book.classwork(trial))
        for trial in {new.trial for new in imports}
    )


class _Cell(NamedTuple):
    roll: str
    label: str
    is_marks: bool


def _content(work: Classwork) -> dict[_Cell, str]:
    """Every answer and every teacher's mark that counts."""
    cells: dict[_Cell, str] = {}
    for roll, script in work.attendance.present.items():
        cells |= {_Cell(roll, label, False): text for label, text in script.answered.items()}
        cells |= {_Cell(roll, label, True): mark.value for label, mark in script.marks.items()}
    return cells


def _remarks(file: Responses, new: Import, before: Classwork, after: Classwork) -> Iterator[str]:
    if ignored := [header for header in file.ignored if not stamp_in([header])]:
        yield f"Ignored columns: {', '.join(_shortened(ignored))}."
    if file.missing:
        yield f"Parts with no column in {file.file}: {', '.join(file.missing)}."
    if new.trial:
        return
    if new.worksheet:
        yield "Finish any review, and then upload results/moodle-grades.csv to the assignment."
    is_key_sheet = stamp_header(after.paper, is_key=True) in file.ignored
    if is_key_sheet and (untouched := _keys_among(after.paper, new.rows)):
        yield (
            f"These rolls still have the key in {file.file}, and get its marks: "
            f"{', '.join(row.roll for row in untouched)}. Empty the row of an absentee or, if you "
            "were only trying the key, undo this import."
        )
    for old in (form.latest for form in before.attendance.forms if form.latest.form == new.form):
        if withdrawn := _withdrawn(old, new):
            rows = (f"{row.roll} {row.name}".strip() or f"(row {row.row})" for row in withdrawn)
            yield f"Withdrawn, as {file.file} no longer has them: {', '.join(rows)}."
    others = [form.latest.file for form in after.attendance.forms if form.latest is not new]
    if others:
        yield f"Also counted: {', '.join(dict.fromkeys(others))}, marked earlier."
    if new.file in others:
        yield (
            f"This {new.file} has mostly other rows than the earlier one, so it adds to it. If the "
            "earlier one was a mistake, undo both, and mark this one again."
        )


def _withdrawn(old: Import, new: Import) -> list[Submission]:
    """A row that was only rewritten leaves its student with as many rows as before."""
    fewer = Counter(roll_key(row.roll) for row in old.rows)
    fewer.subtract(roll_key(row.roll) for row in new.rows)
    return [row for row in rows_gone(old, new) if fewer[roll_key(row.roll)] > 0]


def _shortened(headers: list[str]) -> Iterator[str]:
    """A quiz adds two columns to every question, which would bury the ones worth noticing."""
    unnamed = set([header for header in headers if QUIZ_COLUMN.fullmatch(header)][2:])
    for header in (header for header in headers if header not in unnamed):
        yield f'"{header[:40]}…"' if len(header) > 40 else f'"{header}"'
    if unnamed:
        yield f"and {len(unnamed)} more of the quiz's own scores and feedback"
