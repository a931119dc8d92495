"""Getting to a table: hosting, seating, quick match, rematches and lists of games."""
