"""The command line. A command imports its engine only when it runs, so `--help` is instant."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from eigenpaper.errors import UserError, file_trouble
from eigenpaper.version import VERSION

# Each command is `command` in the module of its name.
COMMANDS = (
    "make",
    "print",
    "export",
    "solve",
    "check",
    "mark",
    "retry",
    "progress",
    "lesson",
    "practice",
    "serve",
    "bank",
)


def _write_utf_8() -> None:
    """Redirected output on Windows is in a code page that has no λ or √.

    Windows PowerShell also reads it in that code page, unless it starts with a byte-order mark.
    JSON may have no such mark, and so is written in ASCII.
    """
    is_windows_text = sys.platform == "win32" and "--json" not in sys.argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            needs_mark = is_windows_text and stream is sys.stdout and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if needs_mark else "utf-8", errors="replace")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"eigenpaper.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Solutions are millions of small objects with no cycles, which need little collecting.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        # Our matrices are too small to share out, and NumPy's idle threads would spin on a core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        _write_utf_8()
        # Click's own globbing on Windows would take an answer such as [1,2] for a file pattern.
        return super().main(*args, windows_expand_args=False, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None
        except UnicodeEncodeError:
            raise click.ClickException(
                "A name or an option has a letter that this system's encoding lacks; set the "
                "terminal and its locale to UTF-8."
            ) from None
        except OSError as error:
            raise click.ClickException(file_trouble(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
@click.pass_context
def main(ctx: click.Context) -> None:
    """Set and mark exercises on principal component analysis."""
    if ctx.invoked_subcommand in ("make", "print"):
        gc.set_threshold(1_000_000)  # they keep nearly all that they allocate, and soon end
