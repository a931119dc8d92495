"""The HTTP API. Views only translate: services write, and selectors read."""
