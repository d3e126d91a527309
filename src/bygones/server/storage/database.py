"""Opening a database and bringing its schema up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import sqlalchemy as sa

from bygones.core.errors import OptionError, require_extra
from bygones.core.files.folders import data_root
from bygones.service.errors import DatabaseError

REVISION = "3"
"""The newest migration. Knowing it saves importing Alembic at every start."""
_READABLE = "1", "2", REVISION
_MIGRATION_LOCK = 1918_1224
_PATIENCE_SECONDS = 10
_EXAMPLES = "sqlite:///path/to/file.db or postgresql://user@host/name"

metadata = sa.MetaData()
changes = sa.Table(
    "changes",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("change", sa.Text, nullable=False),
)
expired = sa.Table(
    "expired",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
)
"""The last change of each table that retention deleted, so that a backup may do without it."""
uptime = sa.Table(
    "uptime",
    metadata,
    sa.Column("began", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("seen", sa.BigInteger, nullable=False),
)
"""Each run of a server, in Unix milliseconds."""


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (sa.exc.SQLAlchemyError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise DatabaseError(f"the database cannot be used: {cause}") from None


def default_url() -> str:
    return f"sqlite:///{data_root() / 'tables.db'}"


def open_database(given: str, *, create: bool = True) -> sa.Engine:
    """Without `create` it is only for reading: it must be ours already, and is left as it is."""
    scheme, is_url, rest = given.partition("://")
    backend = scheme.partition("+")[0] if is_url else "sqlite"
    if backend in ("postgresql", "postgres"):
        engine = _postgresql(_url(given))
    elif backend != "sqlite" or (name := rest[1:] if is_url else given) in ("", ":memory:"):
        raise OptionError(f"Bygones cannot use that database; write {_EXAMPLES}")
    elif is_url and not rest.startswith("/"):
        raise OptionError(f"write the database as {_EXAMPLES}")
    else:
        engine = _sqlite(_file(name), create)
    with explained():
        (_migrate if create else _check_ours)(engine)
    return engine


def _url(given: str) -> sa.URL:
    try:
        return sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        raise OptionError(f"write the database as {_EXAMPLES}") from None


def _file(name: str) -> Path:
    """A name is taken letter for letter. Release 0.1 decoded it, and may have games there."""
    path, decoded = map(os.path.expanduser, (name, unquote(name.partition("?")[0])))
    if not os.path.exists(path) and os.path.isfile(decoded):  # noqa: PTH110, PTH113 - never raise
        raise DatabaseError(
            f"there is no database at {path}, but there is {decoded}: name that one, or make an "
            "empty file at the first to start anew"
        )
    return Path(path)


def _postgresql(url: sa.URL) -> sa.Engine:
    require_extra("postgres", "psycopg")
    # Without these, a database that vanishes without a word would hold its tables up for hours.
    patience = {
        "connect_timeout": _PATIENCE_SECONDS,
        "keepalives_idle": _PATIENCE_SECONDS,
        "keepalives_interval": 2,
        "tcp_user_timeout": 2000 * _PATIENCE_SECONDS,
    }
    return sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={name: value for name, value in patience.items() if name not in url.query},
        client_encoding="utf8",  # or a database made under the C locale would give bytes for text
        pool_pre_ping=True,
        hide_parameters=True,
    )


def _sqlite(path: Path, create: bool) -> sa.Engine:
    try:
        if not path.exists():
            if not create:
                raise DatabaseError(f"there is no database at {path}")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # it holds the seeds of live games
    except OSError as error:
        raise DatabaseError(f"the database {path} cannot be made: {error.strerror}") from None
    if create:
        url = sa.URL.create("sqlite", database=str(path))
    else:
        read_only = {"mode": "ro", "uri": "true"}
        url = sa.URL.create("sqlite", database=path.resolve().as_uri(), query=read_only)
    engine = sa.create_engine(
        url, connect_args={"timeout": _PATIENCE_SECONDS}, hide_parameters=True
    )
    if create:
        sa.event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: Any, _: object) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:  # this pragma does not wait for a lock by itself
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the drive's cache
    # Each commit goes on into the main file at once, since people copy that file alone.
    connection.execute("PRAGMA wal_autocheckpoint = 1")


def _check_ours(engine: sa.Engine) -> None:
    with engine.connect() as connection:
        has_journal = sa.inspect(connection).has_table(changes.name)
        if not (has_journal and _revision(connection) in _READABLE):
            raise DatabaseError(
                "this is not a database of this version of Bygones, or it has been emptied"
            )


def _migrate(engine: sa.Engine) -> None:
    with engine.connect() as connection:
        if _revision(connection) == REVISION:
            return
        from alembic import command, config, script

        # Of servers that start together, one migrates and the rest then find nothing to do.
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", f"{__package__}:migrations")
        known = [
            step.revision for step in script.ScriptDirectory.from_config(settings).walk_revisions()
        ]
        if _revision(connection) not in (None, *known):
            raise DatabaseError("the database is from a newer Bygones, or from another program")
        command.upgrade(settings, REVISION)
        connection.commit()


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision
