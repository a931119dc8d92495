"""Values a seat's moves by playing its round out on thousands of guessed deals at once."""
