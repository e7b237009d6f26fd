"""Names the unlabelled controls of Android apps, narrates their screens and writes the fix.

report = a11y_assist.Auditor().audit(driver)  # a uiautomator2 device or an Appium driver
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from a11y_assist.api import AuditFailed, Auditor, Report
    from a11y_assist.errors import AssistError
    from a11y_assist.results import Control, Finding, ScreenResult, Severity, Suggestion

__version__ = "0.1.0"
__all__ = [
    "AssistError",
    "AuditFailed",
    "Auditor",
    "Control",
    "Finding",
    "Report",
    "ScreenResult",
    "Severity",
    "Suggestion",
]


def __getattr__(name: str) -> object:
    """Imports on first use, as `--help` and every start of pytest load this module."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "errors" if name == "AssistError" else "api" if name in ("AuditFailed", "Auditor", "Report") else "results"
    return getattr(import_module(f"{__name__}.{home}"), name)
