"""Standards in rows: from a file's sheets to their tables, columns and entries."""
