"""What every job shares: spans, tokens, files, the model folder and errors."""
