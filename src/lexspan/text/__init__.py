"""Texts and what points into them: spans, words, documents, markers, and the errors."""
