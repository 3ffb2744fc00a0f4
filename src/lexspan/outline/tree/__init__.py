"""Recovers the tree of numbered units and headings."""
