"""The evidence model with no encoder: it picks whole sentences and lists."""
