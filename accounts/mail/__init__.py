"""E-mail: addresses, the queue, and sending."""
