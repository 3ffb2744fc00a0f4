"""The lexspan command."""
