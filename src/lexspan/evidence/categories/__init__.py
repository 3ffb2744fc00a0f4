"""A service's own categories, learned from a sheet of past requests that has no highlights."""
