"""Several annotators' spans: reading them, and counting their votes."""
