"""Takes the text out of PDF, DOCX and HTML files."""
