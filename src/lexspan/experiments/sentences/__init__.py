"""The experiments of Brugger et al. (2023): splitters across languages and domains."""
