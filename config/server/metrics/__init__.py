"""Prometheus metrics, counted in each process and added up by the supervisor."""
