"""The sites that a team has yet to decide on, for `review --static`."""

import io
from dataclasses import dataclass, replace

from a11y_assist.fix.drawables import draw_button
from a11y_assist.fix.naming import Namer
from a11y_assist.fix.project import Project
from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.sites import Icon, Site
from a11y_assist.identity.locators import Selector
from a11y_assist.results import Suggestion


@dataclass
class SiteQuestion:
    site: Site
    icon: Icon
    guess: Suggestion | None
    occurrences: int = 0

    @property
    def suggestion(self) -> Suggestion | None:
        """The guess in the words that a patch would give it: the project's own string, in its language."""
        if not (guess := self.guess):
            return None
        entries = {it: self.site.strings.entry_for(replace(guess, text=it)) for it in (guess.text, *guess.alternatives)}
        text, *others = dict.fromkeys(entry.text if entry else words for words, entry in entries.items())
        return replace(guess, text=text, alternatives=tuple(others))

    @property
    def thumbnail(self) -> bytes | None:
        png = io.BytesIO()
        if drawn := self.icon.file and draw_button(self.icon.file):
            drawn.save(png, "PNG", compress_level=1)
        return png.getvalue() or None


def site_questions(project: Project, namer: Namer) -> dict[Selector, SiteQuestion]:
    """Returns one question for each icon of each site. The variants of a layout share theirs."""
    queue: dict[Selector, SiteQuestion] = {}
    for site in project.sites:
        for icon in () if site.obstacle is Reason.LABELLED_IN_CODE else site.icons:
            decided, guess = namer.decisions(site, icon), namer.label(site, icon)
            if not (any(it.text for it in decided) or (decided and not guess)):
                queue.setdefault(site.selector(icon), SiteQuestion(site, icon, guess)).occurrences += 1
    return queue
