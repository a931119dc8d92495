"""Connections to Postgres: how they are opened, shared between threads, and given up."""
