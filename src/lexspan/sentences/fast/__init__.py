"""The fast splitter: a small network that scores only the gaps where a sentence might end."""
