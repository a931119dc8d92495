"""What every route shares: problem responses, strict input, paging and the ASGI router."""
