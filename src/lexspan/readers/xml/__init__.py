"""Legal XML: one reader, and a table of elements for each format."""
