"""What moderators do to an account, what they tell its owner, and the audit log."""
