"""Names the unlabelled controls of Android apps, narrates their screens and writes the fix."""
