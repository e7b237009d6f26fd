"""`find`: the control that a phrase means, and tapping it."""
