"""`bygones serve`."""

import os
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from bygones.cli.lab_flags import find_bots_in
from bygones.core.options import read_pairs

DEFAULT_PORT = 1918

Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="sqlite:///FILE or postgresql://USER@HOST/NAME. By default $BYGONES_DATABASE, "
        "or else a file in your data folder.",
    ),
]


def database_url(given: str | None) -> str:
    from bygones.server.storage.database import default_url

    return given or os.environ.get("BYGONES_DATABASE") or default_url()


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets in phones on your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")
    ] = DEFAULT_PORT,
    database: Database = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where people reach it, behind a proxy.")
    ] = None,
    keep_days: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=36_500,
            metavar="N",
            help="Delete tables idle for so long. By default, never.",
        ),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Change a limit; see docs/hosting.md. Repeats."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE:NAME", help="Offer a bot of your own for a seat. Repeats."),
    ] = None,
) -> None:
    """Open the table in your browser."""
    from bygones.server import network
    from bygones.server.settings import Settings, read_public_url
    from bygones.server.work.own_bots import by_name
    from bygones.service.limits import Limits

    limits = Limits.of(read_pairs(limit or []))
    public = read_public_url(public_url) if public_url else None
    if bot:
        find_bots_in(Path())
    own_bots = by_name(bot or [])
    with network.listen(host, port) as listener:
        from bygones.server.app import create_app
        from bygones.server.running import run

        here, nearby = network.urls(*listener.getsockname()[:2])
        settings = Settings(database_url(database), public or nearby, keep_days, limits, own_bots)
        app = create_app(settings)
        run(app, listener, limits, lambda: _announce(here, public or nearby, not no_browser))


def _announce(here: str, elsewhere: str | None, browse: bool) -> None:
    print(f"Bygones is at {here}")
    if elsewhere:
        print(f"On phones and other devices, open {elsewhere}")
    print("Press Ctrl-C to stop. Your games are kept.", flush=True)
    # With no desktop, Python would start a text browser in this terminal.
    desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)
    if browse and desktop:
        import webbrowser

        threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
