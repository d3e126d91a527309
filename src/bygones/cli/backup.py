"""`bygones backup` and `bygones restore`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from bygones.cli.serve import Database, database_url
from bygones.core.errors import FileError
from bygones.core.files.atomic import expanded

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="A backup.", show_default=False)]
SkipDamaged = Annotated[
    bool, typer.Option("--skip-damaged", help="Take the healthy tables, and name the others.")
]


def backup(file: BackupFile, database: Database = None, skip_damaged: SkipDamaged = False) -> None:
    """Copy all of a server's tables to a file. The server may go on running."""
    from bygones.server.backup.copying import back_up
    from bygones.server.storage.store import Store

    with closing(Store(database_url(database), create=False)) as store:
        count, damaged, *_ = back_up(store, expanded(file), skip_damaged=skip_damaged)
    _name(damaged)
    print(f"Saved {_tables(count)} in {file}. Keep it private: it holds hidden hands.")


def restore(file: BackupFile, database: Database = None, skip_damaged: SkipDamaged = False) -> None:
    """Add a backup's tables and newer moves to a database, whether SQLite or PostgreSQL."""
    from bygones.server.backup import copying
    from bygones.server.storage.store import Store

    with closing(Store(database_url(database))) as store:
        done = copying.restore(store, expanded(file), skip_damaged=skip_damaged)
    _name(done.damaged)
    print(f"Restored {_tables(done.tables)}.")
    if done.updated:
        print(f"Brought {_tables(done.updated)} up to date with the backup's newer moves.")
    if done.up_to_date:
        print(f"The database already had all of {_tables(done.up_to_date)}.")
    if done.diverged:
        raise FileError(
            f"the database has other moves than the backup for {_tables(len(done.diverged))}, "
            f"which it keeps: {', '.join(done.diverged)}. To see the backup's, restore it to a "
            "new --database",
            source=str(file),
        )


def _name(damaged: list[str]) -> None:
    for sentence in damaged:
        print(f"Skipped: {sentence}", file=sys.stderr)


def _tables(count: int) -> str:
    return f"{count:,} table{'' if count == 1 else 's'}"
