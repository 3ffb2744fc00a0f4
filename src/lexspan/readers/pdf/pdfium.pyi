"""It has nothing for Python to call."""
