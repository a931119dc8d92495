"""Searches run in a child process, where they hold no GIL of the server's and yield to it."""
