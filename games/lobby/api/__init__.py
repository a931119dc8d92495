"""The routes for opening, finding and joining tables, and for blocks."""
