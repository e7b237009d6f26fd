"""The full-screen view: the current screen's stops beside the problems found so far."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Self

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.layout import Layout
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from a11y_assist.outputs.summary import NOUNS
from a11y_assist.outputs.terminal import printable
from a11y_assist.outputs.text_report import COLOURS
from a11y_assist.outputs.wording import counted, element_name, suggestion_sentence
from a11y_assist.results import CONFIDENT, Control, Finding, Severity
from a11y_assist.watch.displays import Display, finding_line
from a11y_assist.watch.narration import told_findings
from a11y_assist.watch.state import Update, WatchState

_SIDE_BY_SIDE = 110
_MESSAGE_ROWS = 3
_KEPT_NOTICES = 10


class LiveDisplay(Display):
    shows_keys = True

    def __init__(self, state: WatchState, notify: Callable[[str], None]) -> None:
        super().__init__(state, notify)
        self.console = Console()
        self._live = Live(console=self.console, screen=True, auto_refresh=False)
        self._drawn_size = (0, 0)
        self._message = Text()
        self._message_is_new = False
        self._notices: deque[str] = deque(maxlen=_KEPT_NOTICES)

    def __enter__(self) -> Self:
        self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Closes the view, and leaves what was found in the terminal."""
        self._live.stop()
        for notice in self._notices:
            self._notify(notice)
        titles = dict.fromkeys(title for title, _ in reversed(self._state.recent))
        for title in titles:
            self.console.print(_text(title, "bold"))
            for finding in (finding for on, finding in self._state.recent if on == title):
                shown = _text(f"  {finding_line(finding)}")
                shown.stylize(COLOURS[finding.severity], 2, 2 + len(NOUNS[finding.severity]))
                self.console.print(shown, soft_wrap=True)

    def screen(self, update: Update, fresh: Sequence[Finding]) -> None:
        if not update.narration:
            return
        if not self._message_is_new:  # a notice often comes just before a screen, and must outlast it
            changes = self._state.wording.utterances(update.result, update.narration)
            self._message = Text() if update.narration.new_screen else _text(f"Changed: {'; '.join(changes)}")
        self._message_is_new = False

    def answer(self, lines: Sequence[str]) -> None:
        self._message, self._message_is_new = _text(lines[0] if lines else "", "bold"), False

    def notice(self, message: str) -> None:
        self._message, self._message_is_new = _text(message, "yellow"), True
        if message not in self._notices:
            self._notices.append(message)

    def state(self, message: str) -> None:
        """Does nothing, as the view draws it from the watch's state."""

    def refresh(self, changed: bool) -> None:
        if changed or self.console.size != self._drawn_size:
            self._drawn_size = self.console.size
            self._live.update(self.layout(self._drawn_size[0]), refresh=True)

    def layout(self, width: int) -> Layout:
        state = self._state
        notes = _text(" ".join(state.current.result.notes if state.current.result else ()), "yellow")
        message = (self._message or notes).wrap(self.console, max(1, width - 2))[:_MESSAGE_ROWS]
        footer = [Text(" ") + row for row in message] + ([_keys(state, width)] if state.has_keyboard else [])
        stops = Layout(_panel(_Rows(self._stop_rows), *_screen_titles(state)), ratio=3)
        problems = Layout(_panel(_Rows(self._problem_rows), Text("Found so far", "bold"), _totals(state)), ratio=2)
        body = Layout()
        if width >= _SIDE_BY_SIDE:
            problems.ratio = 3
            body.split_row(stops, problems)
        else:
            body.split_column(stops, problems)
        whole = Layout()
        whole.split_column(Layout(_status(state), size=1), body, Layout(Group(*footer), size=len(footer)))
        return whole

    def _stop_rows(self, width: int, height: int) -> Iterator[Text]:
        device, wording = self._state.current, self._state.wording
        if device.result is None or not wording.stops(device.result):
            yield from _text(wording.verdict(device.result) if device.result else device.waiting).wrap(
                self.console, width
            )
            return
        stops = wording.stops(device.result)
        room = max(1, height if len(stops) <= height else height - 1)
        first = max(0, min((device.cursor or 0) - room // 2, len(stops) - room))
        for index, control in enumerate(stops[first : first + room], first):
            row = _stop_row(index, wording.stop(control), _tag(control, wording.as_is), width)
            if index == device.cursor:
                row.stylize("reverse")
            yield row
        if len(stops) > room:
            yield Text(f"    {first + 1} to {first + room} of {len(stops)}", "dim")

    def _problem_rows(self, width: int, height: int) -> Iterator[Text]:
        if not self._state.recent:
            yield Text("Nothing yet.", "dim")
        for title, finding in self._state.recent:
            head = Text.assemble(
                (f"{NOUNS[finding.severity]} ", f"bold {COLOURS[finding.severity]}"), (finding.rule, "bold")
            )
            head += _text(f"  {element_name(finding)} on {title}", "dim")
            head.truncate(width, overflow="ellipsis")
            yield head
            details = _text(f"{finding.message} ") + _text(suggestion_sentence(finding), "cyan")
            yield from (Text("  ") + row for row in details.wrap(self.console, max(1, width - 2)))


class _Rows:
    """Renders as many rows as fit the space that rich gives."""

    def __init__(self, rows: Callable[[int, int], Iterator[Text]]) -> None:
        self._rows = rows

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        height = max(0, options.height or 0)
        for row in islice(self._rows(options.max_width, height), height):
            row.no_wrap, row.end = True, "\n"
            yield row


def _text(words: str, style: str = "") -> Text:
    return Text.assemble((printable(words), style))


def _panel(rows: RenderableType, title: Text, subtitle: Text) -> Panel:
    return Panel(
        rows, title=title, title_align="left", subtitle=subtitle, subtitle_align="right", border_style="bright_black"
    )


def _stop_row(index: int, speech: str, tag: tuple[str, str], width: int) -> Text:
    """Draws a stop. The tag has a column of its own, so that a guess stays marked when its words are cut short."""
    label, style = tag
    row = Text.assemble((f"{index + 1:>3} ", "dim"), (printable(speech), style))
    row.truncate(max(1, width - len(label) - bool(label)), overflow="ellipsis", pad=True)
    return row.append(f" {label}" if label else "", style)


def _tag(control: Control, as_is: bool) -> tuple[str, str]:
    guess = control.suggestion
    if control.from_pixels:
        return "from pixels", "italic"
    if control.label:
        return "", ""
    if guess and guess.hedged and not as_is:
        return f"guess {min(guess.confidence, 0.99):.0%}", "bold cyan" if guess.confidence >= CONFIDENT else "cyan"
    return "no label", "red"


def _screen_titles(state: WatchState) -> tuple[Text, Text]:
    result = state.current.result
    if result is None:
        return Text(), Text()
    title = _text(state.wording.title(result), "bold default")
    if not result.inspectable:  # without rows, the panel says so itself
        return title, Text("not inspectable" if state.wording.stops(result) else "", "yellow")
    colour = "red" if told_findings(result) else "yellow" if result.blind else "green"
    return title, Text(state.wording.verdict(result), colour)


def _totals(state: WatchState) -> Text:
    counts = (
        Text(counted(number, NOUNS[level]), COLOURS[level]) for level in Severity if (number := state.severities[level])
    )
    return Text(", ").join([*counts, Text(counted(state.screens, "screen"), "default")])


def _status(state: WatchState) -> Text:
    status = Text.assemble((" a11y-assist ", "bold reverse"), no_wrap=True, overflow="ellipsis")
    for word, applies in (("PAUSED", state.paused), ("MUTED", state.muted), ("AS IS", state.wording.as_is)):
        if applies:
            status.append(" ").append(f" {word} ", "black on yellow")
    for device in state.devices.values():
        status.append("  ").append(_text(device.serial, "bold" if device is state.current else "dim"))
    return status.append(_text(f"  {state.current.result.package}" if state.current.result else "", "dim"))


def _keys(state: WatchState, width: int) -> Text:
    keys = [Text.assemble((f" {key}", "bold"), (f" {does}", "dim")) for key, does in state.key_legend()]
    spaced = Text(" ").join(keys)
    row = spaced if spaced.cell_len <= width else Text().join(keys)
    row.truncate(width, overflow="ellipsis")
    return row
