"""Every write, with its transaction and its permission check. Pages, the API, commands and tasks all come here."""
