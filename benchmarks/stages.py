"""Where the CPU time of `make drill --sets 40` goes, stage by stage, on one core."""

import gc
import time
from collections import Counter

spent: Counter[str] = Counter()


def charge(stage: str) -> None:
    """To this stage goes all the time that no earlier call has charged."""
    spent[stage] += time.process_time() - spent.total()


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as the command line does
    from eigenpaper.classroom import making, printing
    from eigenpaper.templates.writers import pdf

    charge("Start-up and imports")
    paper = making.draw(making.Order(blueprint="drill", sets=40))
    charge("Drawing 400 questions")
    jobs = list(printing._jobs(paper, ["pdf"], practice=False))
    for name, document, _ in printing._documents(paper, jobs, "en"):
        charge("Working, and composing the sheets")
        source = pdf.source(document)
        charge("Filling the Typst templates")
        pdf._compile(source, "pdf", pdf_tags=document.tagged)
        charge(f"Typst: {name.removesuffix('.pdf').partition('-')[0]}")
    for stage, seconds in spent.items():
        print(f"| {stage} | {seconds:.1f} |")
