"""Runs a trained tagger, on arrays."""
