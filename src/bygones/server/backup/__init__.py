"""Backups: the journal as lines of JSON, which either kind of database can take back."""
