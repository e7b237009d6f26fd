"""UIBert in torch."""
