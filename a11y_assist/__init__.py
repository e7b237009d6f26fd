"""Names the unlabelled controls of Android apps, narrates their screens and writes the fix.

report = a11y_assist.Auditor().audit(driver)  # a uiautomator2 device or an Appium driver
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from a11y_assist.api import AuditFailed, Auditor, Report
    from a11y_assist.errors import AssistError
    from a11y_assist.find.matches import Match
    from a11y_assist.model.embeddings import Embedded, Embeddings
    from a11y_assist.model_api import Model
    from a11y_assist.results import Control, Finding, ScreenResult, Severity, Suggestion

__version__ = "0.1.0"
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
_HOMES = {
    **dict.fromkeys(("AuditFailed", "Auditor", "Report"), "api"),
    **dict.fromkeys(("Embedded", "Embeddings"), "model.embeddings"),
    "AssistError": "errors",
    "Match": "find.matches",
    "Model": "model_api",
}


def __getattr__(name: str) -> object:
    """Imports on first use, as `--help` and every start of pytest load this module."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'results')}"), name)
