"""One reader per file format: from bytes to the text that a person would see."""
