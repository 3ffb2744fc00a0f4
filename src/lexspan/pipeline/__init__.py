"""Opens models, and runs a job from a document to its result rows."""
