"""The places where a project keeps its strings, and their translations."""
