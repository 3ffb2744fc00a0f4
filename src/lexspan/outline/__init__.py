"""A text's structure, and the chunks that follow it."""
