"""Labels that do not come from the model: a team's own, and those borrowed from matching icons."""
