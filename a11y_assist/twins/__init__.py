"""Controls of one app that look alike and do the same: one lends its label to another, or differs from it."""
