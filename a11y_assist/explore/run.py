"""One run of `explore`: the crawl, a pass for each other setting, and the account of both."""

import io
import math
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from PIL import Image

from a11y_assist.adb.driver import Driver, Setting, Unsupported
from a11y_assist.config import ExploreConfig
from a11y_assist.errors import AssistError, DeviceError, describe_bug
from a11y_assist.explore.crawler import Crawler
from a11y_assist.explore.graph import Move, State
from a11y_assist.explore.guard import Guesses
from a11y_assist.explore.pilot import Budget, OutOfBudget, Pilot
from a11y_assist.explore.revisit import Revisitor, is_in_force, with_tab_walk
from a11y_assist.explore.view import BACK, Kind
from a11y_assist.identity.locators import Locators
from a11y_assist.identity.screens import state_key
from a11y_assist.labels.team import with_team_labels
from a11y_assist.outputs.exploration import Ending, Exploration, Incident, Mishap, Reason, Revisit, Untried
from a11y_assist.outputs.wording import with_detail
from a11y_assist.pipeline import Pipeline
from a11y_assist.privacy.masks import with_masks
from a11y_assist.results import Finding, ScreenResult
from a11y_assist.rules import broken_layout, keyboard_trap, keyboard_unreachable
from a11y_assist.screen import Screen
from a11y_assist.screen.windows import Owner, owner_of
from a11y_assist.sources.recording import Recorder

STEPS_A_PASS = 500
_REVISIT_RULES = {module.RULE.id for module in (broken_layout, keyboard_trap, keyboard_unreachable)}
_VERBS = {Kind.TAP: "Tap", Kind.FILL: "Fill", Kind.SCROLL: "Scroll"}


@dataclass(frozen=True, kw_only=True)
class Plan:
    package: str
    config: ExploreConfig = field(default_factory=ExploreConfig)
    take_over: bool = False
    """Start from the screen that is showing, without a launch."""
    steps: int | None = None
    duration: float | None = None
    seed: int = 0
    also: Sequence[Setting] = ()
    recorder: Recorder | None = None


class Progress(NamedTuple):
    steps: int
    most_steps: int | None
    screens: int
    untried: int
    setting: Setting | None


class _Kept(NamedTuple):
    """A state that showed something new, and so is in the report."""

    result: ScreenResult
    screen: Screen | None
    """Without its screenshot, and only where it is to be compared."""
    grey: bytes
    """The screenshot, if any, small enough to hold for hundreds of screens."""

    def usual(self) -> Screen | None:
        image = Image.open(io.BytesIO(self.grey)).convert("RGB") if self.grey else None
        return self.screen and replace(self.screen, image=image)


class Run:
    def __init__(
        self, driver: Driver, pipeline: Pipeline, plan: Plan, on_progress: Callable[[Progress], None] = lambda _: None
    ) -> None:
        self.failure: AssistError | None = None
        """What ended the run early, after it had seen the app."""
        self._driver, self._pipeline, self._plan, self._on_progress = driver, pipeline, plan, on_progress
        self._most_steps = plan.steps or (None if plan.duration else STEPS_A_PASS * (1 + len(plan.also)))
        self._budget = Budget(self._report_progress)
        self._pilot = Pilot(driver, plan.package, self._budget, plan.config.fills)
        self._crawler = Crawler(self._pilot, plan.config, plan.seed, self._guess, self._audit, take_over=plan.take_over)
        self._kept: dict[State, _Kept] = {}
        self._shown: dict[int, set[Hashable]] = defaultdict(set)
        self._again: list[tuple[State, ScreenResult]] = []
        self._revisits: list[Revisit] = []
        self._setting: Setting | None = None
        self._ending = Ending.FINISHED

    def explore(self) -> None:
        """Runs every pass. Once the app has been seen, a failure or Ctrl-C ends the run but keeps what it found."""
        began, waiting = time.monotonic(), list(self._plan.also)
        try:
            self._allot(began, 1 + len(waiting))
            try:
                self._crawler.run()
            except OutOfBudget as spent:
                self._ending = spent.ending
            while waiting:
                self._allot(began, len(waiting))
                self._revisit(waiting.pop(0))
        except KeyboardInterrupt:
            if not self._kept:
                raise
            self._ending = Ending.INTERRUPTED
        except AssistError as error:
            if not self._kept:
                raise
            self._ending, self.failure = Ending.FAILED, error
        self._revisits += (Revisit(setting, 0, (), "The run ended first.") for setting in waiting)

    def results(self) -> list[ScreenResult]:
        """Returns a result for each screen, and then one for each that has new findings under another setting."""
        steps = self._steps()
        found = (*((state, kept.result) for state, kept in self._kept.items()), *self._again)
        return [replace(result, steps=steps(state)) for state, result in found]

    def account(self) -> Exploration:
        steps = self._steps()
        incidents = {
            (it.mishap, move.state.screen, move.action, it.detail): Incident(
                it.mishap, (*steps(move.state), _worded(move)), it.detail
            )
            for move, it in reversed(self._crawler.mishaps.items())
            if it.mishap
        }
        granted = [Incident(Mishap.PERMISSION_GRANTED, ("Launch",))] * self._pilot.granted
        return Exploration(
            self._plan.package,
            self._plan.seed,
            self._budget.used,
            len(self._kept),
            self._ending,
            (*granted, *reversed(incidents.values())),
            tuple(self._untried()),
            tuple(self._revisits),
        )

    def _allot(self, began: float, passes: int) -> None:
        """Gives the next pass an equal share of the steps and the time that are left."""
        budget, now = self._budget, time.monotonic()
        if self._most_steps:
            budget.last_step = budget.used + math.ceil((self._most_steps - budget.used) / passes)
        if self._plan.duration:
            budget.deadline = now + (began + self._plan.duration - now) / passes

    def _report_progress(self) -> None:
        untried = sum(len(state.untried) - (BACK in state.untried) for state in self._crawler.graph.states.values())
        self._on_progress(Progress(self._budget.used, self._most_steps, len(self._kept), untried, self._setting))

    def _guess(self, screen: Screen) -> Guesses:
        prediction, labels = self._pipeline.predictor.predict(screen), self._pipeline.settings.config.labels
        return (with_team_labels(prediction, labels, Locators(screen)) if labels else prediction).suggestions

    def _audit(self, state: State, screen: Screen) -> None:
        """Keeps a state unless its screen has already shown all its views, its title, its choices and its findings."""
        source = f"{self._driver.serial} screen {len(self._kept) + 1}"
        result = _checked(self._pipeline, screen, source)
        scrolled = state.parent and state.parent.action.kind is Kind.SCROLL
        choices = () if scrolled else (action.label for action in state.controls if action.kind is Kind.TAP)
        shows = {*state.signature.frame, *state.signature.content, ("title", state.title), *choices}
        shows.update(map(_fault, (*result.findings, *result.hidden)))
        if shows <= self._shown[state.screen]:
            return
        self._shown[state.screen] |= shows
        self._record(screen, result)
        compared = any(setting is not Setting.KEYBOARD for setting in self._plan.also)
        grey = io.BytesIO()
        if compared and screen.image:
            screen.image.convert("L").save(grey, "PNG", compress_level=1)
        self._kept[state] = _Kept(result, replace(screen, image=None) if compared else None, grey.getvalue())

    def _record(self, screen: Screen, result: ScreenResult) -> None:
        if self._plan.recorder:
            self._plan.recorder.save(self._pipeline.shareable(with_masks(screen, result.withheld)), state_key(screen))

    def _revisit(self, setting: Setting) -> None:
        graph, self._setting = self._crawler.graph, setting
        settings = self._pipeline.settings
        config = replace(settings.config, on=settings.config.on | _REVISIT_RULES)
        pipeline = Pipeline(replace(settings, config=config), self._pipeline.predictor)
        path_to = graph.paths(graph.launched or self._crawler.start)
        order = {state: number for number, state in enumerate(graph.states.values())}
        paths = {state: path_to(state) for state in self._kept}
        revisitor = Revisitor(self._pilot, self._crawler, setting)
        checked: set[State] = set()
        problem = ""
        try:
            with nullcontext() if setting is Setting.KEYBOARD else self._driver.changed(setting, self._plan.package):
                # Depth first, so that most paths go on from the one before.
                for state in sorted(paths, key=lambda it: [order[move.state] for move in paths[it]] + [order[it]]):
                    if not revisitor.go_to(state, paths[state]):
                        continue
                    if not is_in_force(setting, screen := self._driver.capture()):
                        problem = "The app did not follow the setting there."
                    elif self._audit_again(pipeline, state, screen, setting):
                        checked.add(state)
        except Unsupported as refusal:
            problem = str(refusal)
        except OutOfBudget as spent:
            problem = f"The pass stopped as {spent.ending.value}."
        finally:
            missed = tuple(self._name(state) for state in self._kept if state not in checked)
            self._revisits.append(Revisit(setting, len(checked), missed, problem))

    def _audit_again(self, pipeline: Pipeline, state: State, screen: Screen, setting: Setting) -> bool:
        kept = self._kept[state]
        if setting is not Setting.KEYBOARD:
            compared: Screen | None = replace(screen, usual=kept.usual())
        else:
            compared = with_tab_walk(self._pilot, screen)
        if compared is None:
            return False
        result = _checked(pipeline, compared, f"{kept.result.source} {setting}")
        known = self._shown[state.screen]
        findings, hidden = (
            tuple(it for it in each if _fault(it) not in known) for each in (result.findings, result.hidden)
        )
        if findings or hidden or result.error:
            self._record(screen, result)
            self._again.append((state, replace(result, findings=findings, hidden=hidden, setting=setting)))
        return not result.error

    def _steps(self) -> Callable[[State], tuple[str, ...]]:
        start = self._crawler.start
        path_to = self._crawler.graph.paths(start)

        def steps(state: State) -> tuple[str, ...]:
            path = path_to(state)
            taken_over = self._plan.take_over and (path[0].state if path else state) is start
            return "Start where the run began" if taken_over else "Launch", *map(_worded, path)

        return steps

    def _untried(self) -> Iterator[Untried]:
        """Yields each control once for its screen, unless it was tried in another state of that screen."""
        graph = self._crawler.graph
        told = {(it.screen, it.title, action) for it in graph.states.values() for action in it.edges}
        for state in graph.states.values():
            for action, control in state.controls.items():
                if (state.screen, state.title, action) in told:
                    continue
                told.add((state.screen, state.title, action))
                waited = Reason.NO_WAY_BACK if self._ending is Ending.FINISHED else Reason.STOPPED
                reason = state.left.get(action) or (Reason.REPEATED if graph.is_folded(state, action) else waited)
                name = f"scrolling {control.name}" if action.kind is Kind.SCROLL else control.name
                yield Untried(self._name(state), name, control.bounds, reason)

    def _name(self, state: State) -> str:
        """Names a state by its own result, or by another of its screen."""
        alike = (kept for it, kept in self._kept.items() if (it.screen, it.title) == (state.screen, state.title))
        if not (kept := self._kept.get(state) or next(alike, None)):
            return "a screen that was not audited"
        return with_detail(kept.result.source.removeprefix(f"{self._driver.serial} "), kept.result.title[:30])


def _checked(pipeline: Pipeline, screen: Screen, source: str) -> ScreenResult:
    try:
        return replace(pipeline.run(screen), source=source)
    except AssistError:
        raise
    except Exception as error:  # one odd screen must not end the run
        return ScreenResult(source, screen.package, screen.title, error=describe_bug(error))


def _fault(finding: Finding) -> Hashable:
    """Knows a finding again under another setting, which can change a fingerprint."""
    return finding.rule, finding.locator.element, finding.locator.slot


def _worded(move: Move) -> str:
    if move.action == BACK:
        return "Press Back"
    return f"{_VERBS[move.action.kind]} {move.state.controls[move.action].name}"


def package_in_front(driver: Driver) -> str:
    if not (package := driver.glance().package) or owner_of(package) is not Owner.APP:
        raise DeviceError(f"No app is in front on {driver.serial}. Open the app, or give its package name or APK.")
    return package
