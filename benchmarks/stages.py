"""Where the CPU time of `make drill --sets 40` goes, stage by stage, on one thread."""

import gc
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

DOCUMENTS = {"solution": "solutions", "set": "worksheets", "key": "key"}  # by their files' names

spent: Counter[str] = Counter()


def charge(stage: str) -> None:
    """To this stage goes all the time that no earlier call has charged."""
    spent[stage] += time.process_time() - spent.total()


if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # both as the command line does
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from eigenpaper.classroom import making
    from eigenpaper.classroom.print_jobs import Contents, PrintJobs
    from eigenpaper.documents.entry_sheets import SHEETS
    from eigenpaper.edition import Edition
    from eigenpaper.files import save
    from eigenpaper.templates import pdf, typst_source

    charge("Start-up and imports")
    draft = making.draft_of(making.Order(blueprint="drill", sets=40))
    paper = draft.paper()
    charge("Drawing 400 questions, in two languages, and passing over unfair numbers")
    print_jobs = PrintJobs(draft, Edition(), Contents())
    with tempfile.TemporaryDirectory() as scratch:
        for job in print_jobs.jobs():
            document = job.document()
            charge("Working, and composing the sheets and the key")
            source = typst_source.source(document)
            charge("Writing Typst source")
            save(Path(scratch, job.file_name("pdf")), pdf.typeset(source, document.tagged))
            charge(f"Typst: {DOCUMENTS[job.stem.partition('-')[0]]}")
        for sheet in SHEETS.values():
            sheet(paper)
        for _, handouts in print_jobs.bindings():
            pdf.bind([Path(scratch, name) for name in handouts], print_jobs.title)
        charge("The spreadsheets, and binding the print file")
    for stage, seconds in spent.items():
        print(f"| {stage} | {seconds:.1f} |")
