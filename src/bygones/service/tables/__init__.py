"""The referee: what a table is and who may change it. No sockets and no database here."""
