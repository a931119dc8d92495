"""What the operator tells visitors: the name, the contact, the banner, terms and privacy."""
