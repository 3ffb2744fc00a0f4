"""Gives Python the features' names and sizes, which features.pxd defines."""
