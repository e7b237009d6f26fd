"""One backend for each UI toolkit. Each finds the sites that lack a label, and writes the edit for one."""
