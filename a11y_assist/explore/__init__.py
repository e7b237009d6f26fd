"""Visits an app's screens unattended, and audits each."""
