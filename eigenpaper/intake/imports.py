"""Adding the rows of a file to the gradebook: as a new form, a new version of one, or a trial."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Import, Submission
from eigenpaper.gradebook.forms import earlier_version, rows_gone, same_content
from eigenpaper.gradebook.marking_again import latest_imports_first, texts_that_count, was_replaced
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.stamp import stamp_in
from eigenpaper.intake.choices import Choices
from eigenpaper.intake.columns import QUIZ_COLUMN
from eigenpaper.intake.key_rows import is_the_key, rows_left_out, untouched_key_rows
from eigenpaper.intake.refusals import refuse_if_doubtful
from eigenpaper.intake.responses import Responses
from eigenpaper.paper import Paper

TRIAL_FORM = "trial"  # each trial takes the place of the one before


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    marks: bool = False  # the files hold the teacher's marks, and not answers
    replace: bool = False  # take them even if they do not look right
    fresh: bool = False  # earlier files of their kind stop counting
    columns: Choices = field(default_factory=dict)  # where the headers do not say


def is_trial(paper: Paper, file: Responses, options: ImportOptions) -> bool:
    return not (options.marks or options.replace) and is_the_key(paper, file)


def take_in(book: Gradebook, files: Sequence[Responses], options: ImportOptions) -> list[str]:
    """Returns remarks. Raises `UserError` if a file is refused, so that none of them is saved."""
    if files and _are_counted_already(book, files, options):
        return [f"{file.file} has been marked already." for file in files]
    remarks: list[str] = []
    for place, file in enumerate(files):
        new = _as_import(book, file, options, is_first=place == 0)
        if not new.fresh and _still_counts(book, new):
            remarks.append(f"{file.file} has been marked already.")
            continue
        before, after = book.classwork(new.trial), book.supposing([new], new.trial)
        if not (options.replace or new.trial):
            refuse_if_doubtful(new, file.ignored, before, after)
        book.add_with_changes(new, after)
        remarks += _remarks_on_columns(file)
        if not new.trial:
            remarks += _remarks_on_rows(file, new, before, after)
    return remarks


def _as_import(book: Gradebook, file: Responses, options: ImportOptions, is_first: bool) -> Import:
    if not any(row.answered for row in file.rows):
        what = "marks" if options.marks else "answers"
        raise UserError(
            f"There are no {what} in {file.file}, so nothing has changed; fill it in and save it."
        )
    trial = is_trial(book.paper, file, options)
    left_out = set() if trial or options.replace else rows_left_out(book.paper, file)
    new = Import(
        file=file.file,
        form=TRIAL_FORM,
        rows=tuple(row for row in file.rows if row.row not in left_out),
        worksheet=file.worksheet,
        holds_marks=options.marks,
        fresh=options.fresh and is_first and not trial,
        trial=trial,
    )
    if same := _last_with_same_content(book, new):
        return replace(new, form=same.form, again=True)
    if trial:
        return new
    earlier = earlier_version(new, book.classwork().attendance.forms)
    return replace(new, form=earlier.form if earlier else new.id)


def _last_with_same_content(book: Gradebook, new: Import) -> Import | None:
    imports = latest_imports_first(book)
    return next((old for old in imports if old.trial == new.trial and same_content(old, new)), None)


def _still_counts(book: Gradebook, new: Import) -> bool:
    """Whether the same content was marked before, and nothing has replaced it since."""
    earlier = _last_with_same_content(book, new)
    if earlier is None:
        return False
    forms = book.classwork(new.trial).attendance.forms
    return any(form.latest is earlier for form in forms) and not was_replaced(book, earlier, new)


def _are_counted_already(
    book: Gradebook, files: Sequence[Responses], options: ImportOptions
) -> bool:
    """Whether the files were all marked before, and together give what stands now."""
    imports = [_as_import(book, f, options, place == 0) for place, f in enumerate(files)]
    return all(new.again for new in imports) and all(
        texts_that_count(book.supposing(imports, trial)) == texts_that_count(book.classwork(trial))
        for trial in {new.trial for new in imports}
    )


def _remarks_on_columns(file: Responses) -> Iterator[str]:
    if ignored := [header for header in file.ignored if not stamp_in([header])]:
        yield f"Ignored columns: {', '.join(_shortened(ignored))}."
    if file.missing:
        yield f"Parts with no column in {file.file}: {', '.join(file.missing)}."


def _remarks_on_rows(
    file: Responses, new: Import, before: Classwork, after: Classwork
) -> Iterator[str]:
    if new.worksheet:
        yield "Finish any review, and then upload results/moodle-grades.csv to the assignment."
    taken = {row.row for row in new.rows}
    if left_out := [row for row in file.rows if row.row not in taken]:
        yield (
            f"These rows of {file.file} still hold the key, so they were not marked: "
            f"{_listed(left_out)}. If a student did get every answer right, save the file under "
            "another name, and mark that."
        )
    untouched = untouched_key_rows(after.paper, file)
    if counted := [row for row in new.rows if row.row in untouched]:
        yield (
            f"These rows of {file.file} still hold the key, and get full marks: "
            f"{_listed(counted)}. Empty the row of an absentee, and mark the file again."
        )
    for form in before.attendance.forms:
        if form.latest.form == new.form and (withdrawn := _withdrawn(form.latest, new)):
            yield f"Withdrawn, as {file.file} no longer has them: {_listed(withdrawn)}."
    others = [form.latest.file for form in after.attendance.forms if form.latest is not new]
    if others:
        yield f"Also counted: {', '.join(dict.fromkeys(others))}, marked earlier."
    if new.file in others:
        yield (
            f"This {new.file} is very different from the earlier one, so it adds to it. If the "
            "earlier one was a mistake, undo both, and mark this one again."
        )


def _listed(rows: Sequence[Submission]) -> str:
    return ", ".join(f"{row.roll} {row.name}".strip() or f"(row {row.row})" for row in rows)


def _withdrawn(old: Import, new: Import) -> list[Submission]:
    """A row that was only rewritten leaves its student with as many rows as before."""
    fewer = Counter(roll_key(row.roll) for row in old.rows)
    fewer.subtract(roll_key(row.roll) for row in new.rows)
    return [row for row in rows_gone(old, new) if fewer[roll_key(row.roll)] > 0]


def _shortened(headers: list[str]) -> Iterator[str]:
    """A quiz adds two columns to every question, which would bury the ones worth noticing."""
    quiz_columns = [header for header in headers if QUIZ_COLUMN.fullmatch(header)]
    unnamed = set(quiz_columns[2:])
    for header in headers:
        if header not in unnamed:
            yield f'"{header[:40]}…"' if len(header) > 40 else f'"{header}"'
    if unnamed:
        yield f"and {len(unnamed)} more of the quiz's own scores and feedback"
