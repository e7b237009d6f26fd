"""The commands of `python -m models`. Each imports torch only once it runs."""
