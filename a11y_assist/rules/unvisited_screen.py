"""A screen of the baseline that a run has no capture of. The gate reports it once the run is over."""

from a11y_assist.identity.screens import Signature
from a11y_assist.results import Finding, Severity
from a11y_assist.rules.rule import Rule, screen_finding
from a11y_assist.screen import Box


def finding(package: str, signature: Signature) -> Finding:
    name = f'screen "{signature.title}"' if signature.title else "untitled screen"
    message = f"No capture shows the baseline's {name} of {package}, so it was not checked."
    return screen_finding(RULE, message, Box(0, 0, 0, 0), (package, signature.title, sorted(signature.frame)))


RULE = Rule(
    id="unvisited-screen",
    wcag="5.2",
    severity=Severity.ERROR,
    summary="A screen of the baseline was not visited.",
    details="A test that stopped early leaves fewer captures, and so fewer findings. Where the captures are audited "
    "in several parts against one baseline, turn this rule off.",
    fix_views="Capture the screen. If it is gone from the app, accept that with `--update-baseline`.",
    fix_compose="The same.",
)
