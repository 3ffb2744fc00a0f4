"""Shows results: as escaped HTML, in a notebook, and in a terminal."""
