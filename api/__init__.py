"""The REST API. Its routes and JSON are public; its Python is not."""
