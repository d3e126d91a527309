"""Alembic runs this, on a connection that `database.py` has already locked."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
