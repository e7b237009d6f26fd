"""Words, languages and the meanings of labels."""
