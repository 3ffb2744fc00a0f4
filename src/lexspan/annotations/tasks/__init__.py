"""Writes annotated texts and suggestions as tasks for annotation tools."""
