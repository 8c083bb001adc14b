"""Cricsheet's JSON format (https://cricsheet.org), in and out."""

from cricket_engine.cricsheet.about import About, CricsheetMatch
from cricket_engine.cricsheet.exporter import export_match
from cricket_engine.cricsheet.reader import count_matches, parse_match, read_matches

__all__ = ["About", "CricsheetMatch", "count_matches", "export_match", "parse_match", "read_matches"]
