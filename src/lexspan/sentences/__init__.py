"""Sentence splitting: models, conventions, training and scoring."""
