"""Reading records, ours and those of other programs."""
