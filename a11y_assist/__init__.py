"""Names the unlabelled controls of Android apps, narrates their screens and writes the fix."""

__version__ = "0.1.0"
