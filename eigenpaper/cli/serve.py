"""`eigenpaper serve`: the students' and the teacher's pages, in a browser."""

from pathlib import Path

import click

from eigenpaper.cli import options
from eigenpaper.errors import UserError


@click.command("serve")
@click.argument("folder", metavar="[DIR]", type=Path, required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="[default: 8000]"
)
@click.option("--lan", is_flag=True, help="Offer the students' pages to phones on this network.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--solutions", is_flag=True, help="Let students see the hints and answers to DIR.")
@options.banks(help="Your own questions and blueprints, for the teacher's pages.")
@options.lang(default="en", help="What students see at first.")
def command(
    folder: Path | None,
    port: int,
    lan: bool,
    no_browser: bool,
    solutions: bool,
    banks: tuple[Path, ...],
    lang: str,
) -> None:
    """Practise, make papers and mark them in the browser.

    With DIR, students can also check their answers to the paper in that folder. New papers go
    beside DIR or, without it, into the current folder.
    """
    import threading
    import webbrowser

    from eigenpaper.web import network
    from eigenpaper.web.app import create_app
    from eigenpaper.web.site import Site

    if solutions and not folder:
        raise UserError("--solutions needs a paper; name its folder, as in `serve DIR`.")
    site = Site(folder.resolve().parent if folder else Path.cwd(), lang, banks, lan)
    if folder:
        site.share(folder, solutions)
    with network.listening(port, lan) as listener:
        port = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}/"
        click.echo(f"Students:  {address}\nTeacher:   {address}teacher/")
        click.echo(f"Papers:    {site.place}")
        if lan:
            _announce(network.class_addresses(port))
        click.echo("Leave this window open. Press Ctrl+C to stop.")
        app = create_app(site)
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        network.run(app, listener)


def _announce(addresses: list[str]) -> None:
    from eigenpaper.web.network import qr_text

    if not addresses:
        click.echo("This computer is on no network; join the class's Wi-Fi or start a hotspot.")
        return
    click.echo(f"\nFor the class, on the same Wi-Fi:  {addresses[0]}")
    for line in qr_text(addresses[0]).splitlines():
        click.secho(line, fg="bright_white", bg="black")
    if addresses[1:]:
        click.echo(f"If that does not open, try {' or '.join(addresses[1:])}")
