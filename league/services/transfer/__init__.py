"""Data in and out: charts, fixture lists, components, archives, CSV, whole leagues and backups."""
