"""The sentence paper's BiLSTM-CRF and transformer."""
