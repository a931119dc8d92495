"""The games' share in exporting and deleting an account."""
