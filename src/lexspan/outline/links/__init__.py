"""A document's own links: look-up by citation, cross-references and defined terms."""
