"""Runs a job over many documents, on one core, on several or on a Dask cluster."""
