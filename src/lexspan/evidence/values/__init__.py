"""The values of a contract's clauses: its parties, dates, periods, governing law and caps."""
