"""Fitting ratings, a book and its modifiers to real matches."""
