"""Pretrained encoders: words in, a vector for each subword out."""
