"""The protocol of Kurniawan et al. (2024): folds, tuning and seeds."""
