"""The OpenAPI schema, which is the manual of the API."""
