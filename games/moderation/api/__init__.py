"""The routes by which players report, read notices and appeal."""
