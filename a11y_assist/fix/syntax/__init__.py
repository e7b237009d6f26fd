"""Reads Kotlin, Dart and JSX with tree-sitter, as the calls that build a user interface."""
