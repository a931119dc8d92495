"""One outbox, and the channels that its notices leave by."""
