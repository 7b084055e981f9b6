"""`eigenpaper serve`: the students' and the teacher's pages, in a browser."""

from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import click

from eigenpaper.cli import options
from eigenpaper.errors import UserError

if TYPE_CHECKING:
    from eigenpaper.web.site import Site


@click.command("serve")
@click.argument("folder", metavar="[DIR]", type=Path, required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="[default: 8000]"
)
@click.option("--lan", is_flag=True, help="Offer the students' pages to phones on this network.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--solutions", is_flag=True, help="Let students see the hints and answers to DIR.")
@click.option("--collect", is_flag=True, help="Let students hand in their answers to DIR.")
@options.banks(help="Your own questions and blueprints, for the teacher's pages.")
@options.lang(default="en", help="What students see at first.")
def command(
    folder: Path | None,
    port: int,
    lan: bool,
    no_browser: bool,
    solutions: bool,
    collect: bool,
    banks: tuple[Path, ...],
    lang: str,
) -> None:
    """Practise, make papers and mark them in the browser.

    With DIR, students can also check their answers to the paper in that folder or, with
    --collect, hand them in. New papers go beside DIR or, without it, into the current folder.
    """
    import threading
    import webbrowser

    from eigenpaper.paper import read_paper
    from eigenpaper.web import network
    from eigenpaper.web.app import create_app
    from eigenpaper.web.site import Site

    if (solutions or collect) and not folder:
        option = "--solutions" if solutions else "--collect"
        raise UserError(f"{option} needs a paper; name its folder, as in `serve DIR`.")
    if solutions and collect:
        raise UserError("--solutions would show the answers that --collect asks for; use only one.")
    if folder:
        read_paper(folder)  # a wrong folder is refused before any address is shown
    site = Site(folder.resolve().parent if folder else Path.cwd(), lang, banks, lan)
    if folder and not collect:
        site.share(folder, solutions)
    with network.listening(port, lan) as listener:
        port = listener.getsockname()[1]
        address = first_page = f"http://127.0.0.1:{port}/"
        click.echo(f"Students:  {address}\nTeacher:   {address}teacher/")
        click.echo(f"Papers:    {site.folder}")
        if lan:
            _show_class_addresses(network.class_addresses(port))
        if folder and collect:
            teachers_page = _start_collecting(site, folder.resolve(), address)
            if lan:  # without --lan, a student will sit at this computer
                first_page = teachers_page
        elif names := ", ".join(desk.folder.name for desk in site.desks.open()):
            click.echo(f"Still open for answers, so practice is closed: {names}.")
        click.echo("Leave this window open. Press Ctrl+C to stop.")
        app = create_app(site)
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
        network.run(app, listener)


def _start_collecting(site: "Site", folder: Path, address: str) -> str:
    """Returns the address of the teacher's page for it."""
    from eigenpaper.classroom.exporting import save_for_teacher

    desk = site.desks.of(folder)
    desk.start()
    site.desks.prefer(desk)
    slips, _ = save_for_teacher(folder, "codes.pdf", desk.slips())
    page = f"{address}teacher/papers/{quote(folder.name)}/online"
    state = "open for answers" if desk in site.desks.open() else "closed, as you left it"
    click.echo(f"\n{folder.name} is {state}.")
    click.echo(f"  Close, reopen, release:  {page}")
    click.echo(f"  The students' codes:     {slips}")
    if not site.lan:
        click.echo("  Only this computer can hand in. For phones, start again with --lan.")
    return page


def _show_class_addresses(addresses: list[str]) -> None:
    from eigenpaper.web.network import qr_text

    if not addresses:
        click.echo("This computer is on no network; join the class's Wi-Fi or start a hotspot.")
        return
    click.echo(f"\nFor the class, on the same Wi-Fi:  {addresses[0]}")
    for line in qr_text(addresses[0]).splitlines():
        click.secho(line, fg="bright_white", bg="black")
    if addresses[1:]:
        click.echo(f"If that does not open, try {' or '.join(addresses[1:])}")
