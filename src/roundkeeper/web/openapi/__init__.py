"""The OpenAPI description of the HTTP API: all that it promises."""
