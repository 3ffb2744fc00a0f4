"""All that needs PyTorch: layers, the papers' models and the training loop."""
