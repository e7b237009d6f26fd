"""How bad a known finding was, so that one that got worse counts as new."""

from collections.abc import Iterable
from typing import NamedTuple

from a11y_assist.results import Finding, Severity

# Set by judgement: room for rounding on another display, and for anti-aliasing and compression.
_DP_TOLERANCE = 2
_RATIO_TOLERANCE = 0.15


class Grade(NamedTuple):
    """Each part is None where it is unknown, as all are in a baseline of format 1. Unknown is never better."""

    severity: Severity | None = None
    width_dp: float | None = None
    height_dp: float | None = None
    ratio: float | None = None

    @classmethod
    def of(cls, finding: Finding) -> "Grade":
        evidence = finding.evidence

        def side(name: str) -> float | None:
            if not evidence.get("density_known") or evidence.get(f"{name}_cut"):
                return None
            return min(int(evidence[f"{name}_dp"]), int(evidence[f"needed_{name}_dp"]))

        ratio = float(evidence["ratio"]) if "ratio" in evidence else None
        return cls(finding.own_severity or finding.severity, side("width"), side("height"), ratio)

    def held_to(self, finding: Finding) -> "Grade":
        """Lowers a known size to what is needed now, which another standard or the display's edge makes less."""

        def side(known: float | None, name: str) -> float | None:
            return known and min(known, float(finding.evidence.get(f"needed_{name}_dp", known)))

        return self._replace(width_dp=side(self.width_dp, "width"), height_dp=side(self.height_dp, "height"))

    def decline_from(self, known: "Grade") -> str:
        """Says how this is worse than the known grade. Returns "" if it is not."""
        if self.severity and known.severity and not known.severity.at_least(self.severity):
            return f"In the baseline its severity was {known.severity}."
        for now, before, way in ((self.width_dp, known.width_dp, "wide"), (self.height_dp, known.height_dp, "high")):
            if now is not None and before is not None and now < before - _DP_TOLERANCE:
                return f"In the baseline it was at least {before:g} dp {way}."
        if self.ratio and known.ratio and self.ratio < known.ratio * (1 - _RATIO_TOLERANCE):
            return f"In the baseline its contrast was {known.ratio:g}:1."
        return ""

    def about_equals(self, other: "Grade") -> bool:
        same_parts = all((mine is None) == (theirs is None) for mine, theirs in zip(self, other, strict=True))
        return same_parts and not (self.decline_from(other) or other.decline_from(self))


def worst(grades: Iterable[Grade]) -> Grade:
    severities, *measures = ([part for part in parts if part is not None] for parts in zip(*grades, strict=True))
    return Grade(min(severities, key=list(Severity).index, default=None), *(min(it, default=None) for it in measures))
