"""Grids of training and scoring runs, described in TOML."""
