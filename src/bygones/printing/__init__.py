"""Paper kits: a PDF with all that a table needs."""
