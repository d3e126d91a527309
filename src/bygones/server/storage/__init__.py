"""Tables at rest, in SQLite or PostgreSQL."""
