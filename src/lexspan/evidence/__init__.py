"""Marks the words of a text that support a label."""
