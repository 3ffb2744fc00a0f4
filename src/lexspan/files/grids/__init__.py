"""Reads the cells of each kind of spreadsheet file into a `Grid`."""
