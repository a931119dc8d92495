"""The routes for exporting and deleting an account."""
