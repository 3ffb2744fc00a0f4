"""The paper's two PyTorch splitters."""
