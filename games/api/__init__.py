"""What the views of all features share: the base view, input fields and reply shapes."""
