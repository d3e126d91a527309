"""`bygones site`: the edition that needs no server, as static files."""

import sys
from typing import Annotated

import typer

from bygones.core.files.atomic import expanded


def site(
    folder: Annotated[
        str, typer.Argument(metavar="FOLDER", help="Where to put it.", show_default=False)
    ],
    games: Annotated[
        str | None, typer.Option(metavar="A,B", help="The games to offer. Default: all.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="de,es", help="The languages to offer. Default: all.")
    ] = None,
    reading: Annotated[
        list[str] | None,
        typer.Option(metavar="GAME:NAME", help="The way to play that comes first. Repeats."),
    ] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option(metavar="GAME:NAME=VALUE", help="A house rule for that way. Repeats."),
    ] = None,
    board: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A board of your own. Repeats.")
    ] = None,
) -> None:
    """Build a site that plays in the browser, on any static host."""
    from bygones.site.build import build_site
    from bygones.site.wishes import Wishes

    wishes = Wishes.of(_listed(games), _listed(language), reading or [], rule or [], board or [])
    print("Building the site. The first time takes a few minutes.", file=sys.stderr)
    size = build_site(expanded(folder), wishes)
    print(f"Wrote {size / 1e6:.1f} MB to {folder}. Put it on any static host.", file=sys.stderr)
    print("To try it here, run python -m http.server in that folder.", file=sys.stderr)


def _listed(names: str | None) -> list[str]:
    return [] if names is None else [name.strip() for name in names.split(",")]
