"""Opening a database and bringing its schema up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path

from bygones.core.errors import OptionError, require_extra
from bygones.server.errors import DatabaseError

REVISION = "1"
"""The newest migration. Knowing it saves importing Alembic at every start."""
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


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (sa.exc.SQLAlchemyError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise DatabaseError(f"the database cannot be used: {cause}") from None


def default_url() -> str:
    return f"sqlite:///{user_data_path('bygones', appauthor=False) / 'tables.db'}"


def open_database(given: str, *, create: bool = True) -> sa.Engine:
    """Without `create` it is only for reading: it must be ours already, and is left as it is."""
    try:
        url = sa.make_url(given if "://" in given else f"sqlite:///{given}")
    except (sa.exc.ArgumentError, ValueError):
        raise OptionError(f"write the database as {_EXAMPLES}") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        engine = _postgresql(url)
    elif url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        engine = _sqlite(Path(str(url.database)).expanduser(), create)
    else:
        raise OptionError(f"Bygones cannot use that database; write {_EXAMPLES}")
    with explained():
        (_migrate if create else _check_ours)(engine)
    return engine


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


def _check_ours(engine: sa.Engine) -> None:
    with engine.connect() as connection:
        if _revision(connection) != REVISION or not sa.inspect(connection).has_table(changes.name):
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
