"""The two taggers and their training, and highlights with no training."""
