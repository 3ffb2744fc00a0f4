"""Inputs, outputs, tables, the hub and the model folder."""
