"""Background work, with the database as its only queue."""
