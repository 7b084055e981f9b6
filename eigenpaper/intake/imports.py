"""Adding the rows of a file to the gradebook: as a new form, a new version of one, or a trial."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Import, Submission, in_force
from eigenpaper.gradebook.forms import earlier_version, rows_gone, same_content
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.stamp import stamp_in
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
    if options.marks or options.replace:
        return False
    rolls = [student.roll for student in paper.students] or [set_.name for set_ in paper.sets]
    is_everyone = sorted(row.roll for row in file.scripts) == sorted(rolls)
    return is_everyone and _count_of_keys(paper, file.scripts) == len(rolls)


def _count_of_keys(paper: Paper, rows: Sequence[Submission]) -> int:
    """How many rows are their set's key, letter for letter."""
    sets = {set_.name: set_ for set_ in paper.sets}
    return sum(row.set in sets and row.answered == key_of(sets[row.set]) for row in rows)


def take_in(book: Gradebook, files: Sequence[Responses], options: ImportOptions) -> list[str]:
    """Returns remarks. Raises `UserError` if a file is refused, so that none of them is saved."""
    if files and _are_counted_already(book, files, options):
        return [f"{file.file} has been marked already." for file in files]
    remarks: list[str] = []
    for place, file in enumerate(files):
        new = _as_import(book, file, options, is_first=place == 0)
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
        holds_marks=options.marks,
        fresh=options.fresh and is_first and not trial,
        trial=trial,
    )
    for old in reversed(in_force(book.entries)):
        if isinstance(old, Import) and old.trial == trial and same_content(old, new):
            return replace(new, form=old.form, again=True)
    if trial:
        return new
    earlier = earlier_version(new, book.classwork().attendance.forms)
    return replace(new, form=earlier.form if earlier else new.id)


def _are_counted_already(
    book: Gradebook, files: Sequence[Responses], options: ImportOptions
) -> bool:
    """Whether every file has been marked before, and nothing has replaced any of it since."""
    imports = [_as_import(book, f, options, place == 0) for place, f in enumerate(files)]
    return all(new.again for new in imports) and all(
        _content(book.supposing(imports, trial)) == _content(book.classwork(trial))
        for trial in {new.trial for new in imports}
    )


def _content(work: Classwork) -> object:
    scripts = {
        roll: (script.set, script.answers, {k: mark.value for k, mark in script.marks.items()})
        for roll, script in work.attendance.present.items()
    }
    return scripts, len(work.attendance.unknown)


def _remarks(file: Responses, new: Import, before: Classwork, after: Classwork) -> Iterator[str]:
    if ignored := [header for header in file.ignored if not stamp_in([header])]:
        yield f"Ignored columns: {', '.join(_shortened(ignored))}."
    if file.missing:
        yield f"Parts with no column in {file.file}: {', '.join(file.missing)}."
    if new.trial:
        return
    if 2 * (keys := _count_of_keys(after.paper, new.rows)) > len(new.rows) > 1:
        yield (
            f"{keys} rows of {file.file} are exactly the key, and count as real answers. "
            "If you were only trying it, undo this import."
        )
    for old in (form.latest for form in before.attendance.forms if form.latest.form == new.form):
        if withdrawn := _withdrawn(old, new):
            rows = (f"{row.roll} {row.name}".strip() or f"(row {row.row})" for row in withdrawn)
            yield f"Withdrawn, as {file.file} no longer has them: {', '.join(rows)}."
    others = [form.latest.file for form in after.attendance.forms if form.latest is not new]
    if others:
        yield f"Also counted: {', '.join(dict.fromkeys(others))}, marked earlier."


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
