"""Writes to games. The API, the worker, the admin and the commands all come through here."""
