"""The Django app. None of its Python is public; its pages, commands and stored data are."""
