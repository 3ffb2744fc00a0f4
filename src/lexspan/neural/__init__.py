"""What the PyTorch models share: the CRF layer, the BiLSTM, the encoder and the training loop."""
