"""Follows a device: narrates its screens, shows their findings and records them."""
