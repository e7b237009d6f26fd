"""Names the unlabelled controls of Android apps, narrates their screens and writes the fix.

report = a11y_assist.Auditor().audit(driver)  # a uiautomator2 device or an Appium driver
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from a11y_assist.version import __version__ as __version__

# ONNX Runtime reports to Microsoft, and keeps a device id in the home folder, unless this is set before its import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from a11y_assist.api import AuditFailed, Auditor, Model, Report
    from a11y_assist.errors import AssistError
    from a11y_assist.results import Control, Embedded, Embeddings, Finding, Match, ScreenResult, Severity, Suggestion
__all__ = [
    "AssistError",
    "AuditFailed",
    "Auditor",
    "Control",
    "Embedded",
    "Embeddings",
    "Finding",
    "Match",
    "Model",
    "Report",
    "ScreenResult",
    "Severity",
    "Suggestion",
]


def __getattr__(name: str) -> object:
    """Imports on first use, as `--help` and every start of pytest load this module."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    homes = (import_module(f"{__name__}.{module}") for module in ("errors", "results", "api"))
    return next(getattr(module, name) for module in homes if hasattr(module, name))
