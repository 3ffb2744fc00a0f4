"""Defined terms: where a document defines them, and where it uses them."""
