"""A data file for each language, and the one detector. Code asks for words by their role, and names no language."""
