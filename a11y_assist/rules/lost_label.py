"""An element that had a label in the baseline and has none now. The baseline's comparison reports it."""

from a11y_assist.identity.peers import Counterpart, Peer
from a11y_assist.results import Finding, ScreenResult, Severity
from a11y_assist.rules.rule import Rule, digest


def former_label(peer: Peer) -> str:
    return f'In the baseline it was labelled "{peer.words}".' if peer.words else "In the baseline it had a label."


def finding(pair: Counterpart, result: ScreenResult) -> Finding:
    now = pair.now
    name = result.package, RULE.id, now.locator.element, now.locator.slot
    return Finding(
        RULE.id,
        RULE.severity,
        now.bounds,
        f"Its label is gone. {former_label(pair.before)}",
        now.resource_id,
        now.class_name,
        fingerprint=digest(*name, result.signature.title),
        group=digest(*name, pair.before.words),
        locator=now.locator,
    )


RULE = Rule(
    id="lost-label",
    wcag="4.1.2",
    severity=Severity.ERROR,
    summary="An element had a label in the baseline, and has none now.",
    details="It is reported where `missing-label` gives no error for the element, as for a picture that takes no "
    "focus, and where junk has replaced the label. It follows the setting of `missing-label`, unless it has its own.",
    fix_views="Restore its `android:contentDescription`. If it is decoration now, run `--update-baseline`.",
    fix_compose="Restore its `contentDescription`.",
)
