"""`bygones backup` and `bygones restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from bygones.cli.serve import Database, database_url

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="A backup.", show_default=False)]


def backup(file: BackupFile, database: Database = None) -> None:
    """Copy all of a server's tables to a file. The server may go on running."""
    from bygones.server.storage.backup import back_up
    from bygones.server.storage.store import Store

    with closing(Store(database_url(database), create=False)) as store:
        count = back_up(store, file)
    print(f"Saved {_tables(count)} in {file}. Keep it private: it holds hidden hands.")


def restore(file: BackupFile, database: Database = None) -> None:
    """Add a backup's tables to a database, whether SQLite or PostgreSQL."""
    from bygones.server.storage import backup
    from bygones.server.storage.store import Store

    with closing(Store(database_url(database))) as store:
        added, left_alone = backup.restore(store, file)
    print(f"Restored {_tables(added)}.")
    if left_alone:
        print(f"Left {_tables(left_alone)} that the database already had untouched.")


def _tables(count: int) -> str:
    return f"{count:,} table{'' if count == 1 else 's'}"
