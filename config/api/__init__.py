"""What the author of a view uses: endpoints, strict input, paging, problems and the schema."""
