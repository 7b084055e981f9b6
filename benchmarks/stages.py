"""Where the CPU time of `make drill --sets 40` goes, stage by stage, in one process."""

import gc
import tempfile
import time
from collections import Counter
from pathlib import Path

spent: Counter[str] = Counter()


def charge(stage: str) -> None:
    """To this stage goes all the time that no earlier call has charged."""
    spent[stage] += time.process_time() - spent.total()


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as the command line does
    from eigenpaper.classroom import making
    from eigenpaper.classroom.print_jobs import Contents, PrintJobs
    from eigenpaper.edition import Edition
    from eigenpaper.files import save
    from eigenpaper.generator.papers.draft import Draft
    from eigenpaper.templates import pdf, typst_source

    charge("Start-up and imports")
    print_jobs = PrintJobs(
        Draft.of(making.draw(making.Order(blueprint="drill", sets=40))), Edition(), Contents()
    )
    charge("Drawing 400 questions")
    with tempfile.TemporaryDirectory() as scratch:
        for job in print_jobs.jobs():
            document = job.document()
            charge("Working, and composing the sheets")
            source = typst_source.source(document)
            charge("Filling the Typst templates")
            content = pdf.typeset(source, document.tagged)
            save(Path(scratch, job.file_name("pdf")), content)
            charge(f"Typst: {job.stem.partition('-')[0]}")
        for _, handouts in print_jobs.bindings():
            pdf.bind([Path(scratch, name) for name in handouts], print_jobs.title)
        charge("Binding the print file")
    for stage, seconds in spent.items():
        print(f"| {stage} | {seconds:.1f} |")
