"""Chooses the route by which a device is read, holds it open, and falls back when the agent does not work."""

import math
import threading
import time
from typing import NamedTuple

from lxml import etree

from a11y_assist.adb.agent import AgentFailed, AgentReader, garbled
from a11y_assist.adb.base import Notify, Refused, Route, Unreadable, held_by
from a11y_assist.adb.client import Adb, require_ready
from a11y_assist.adb.fast import FastReader
from a11y_assist.adb.plain import PlainReader
from a11y_assist.adb.survey import Survey, is_awake, read_bound_services, read_services, survey

_FIRST_API_WITH_DONT_SUPPRESS = 24
_EXPOSURE = "any app on it, and anyone on its network, can run shell commands on it through port 9008"

# Set by judgement.
SURVEY_LIFE_SECONDS = 2.0
FIRST_TREE_SECONDS = 3.0  # Android starts to track windows only once a client asks for them
AGENT_RETRY_SECONDS = 5.0  # for one that has worked, as before a reboot; it doubles with each failure
_SOUND_TREES = 5  # an agent that fails after this many is simply started again

Reader = AgentReader | FastReader | PlainReader


class Choice(NamedTuple):
    route: Route
    reason: str
    notices: tuple[str, ...] = ()


def choose_route(asked: Route, device: Survey, agent_failure: str | None = None) -> Choice:
    """Raises Refused rather than disturb another tool. `agent_failure` says why the agent did not work."""
    if device.holder and (asked in (Route.PLAIN, Route.AGENT) or not device.serving):
        raise held_by(device.holder, device.serial)
    too_old = device.api_level is not None and device.api_level < _FIRST_API_WITH_DONT_SUPPRESS
    failure = "needs Android 7" if too_old else agent_failure
    given = f"--capture {asked} was given"
    if device.serving:
        notice = f"Another tool's uiautomator2 server holds {device.serial}. It is shared, and will be left running."
        return Choice(Route.FAST, "a uiautomator2 server is already running", (notice,))
    if asked is Route.FAST:
        effect = "is suspended while it runs" if too_old else "restarts each time the server starts"
        notices = (f"While the fast route runs on {device.serial}, {_EXPOSURE}.", *_disturbed(device, effect))
        return Choice(asked, given, notices)
    suspended = _disturbed(device, "is suspended during each dump")
    if asked is Route.PLAIN:
        return Choice(asked, given, suspended)
    if not failure:
        return Choice(Route.AGENT, "it opens no port, and leaves screen readers on")
    if asked is Route.AGENT:
        raise Refused(f"The agent on {device.serial} {failure}. Leave --capture out to use the plain route instead.")
    notice = f"The agent on {device.serial} {failure}, so the plain route is used, which takes seconds a screen."
    return Choice(Route.PLAIN, f"the agent {failure}", (" ".join((notice, *suspended)),))


def _disturbed(device: Survey, effect: str) -> tuple[str, ...]:
    names = ", ".join(device.services.enabled)
    return (f"Every accessibility service ({names}) {effect}.",) if names else ()


class Connection:
    def __init__(self, adb: Adb, asked: Route, notify: Notify) -> None:
        self.following = False
        """Whether dumps follow each other without end, which on the plain route would keep a screen reader silent."""
        self._asked = asked
        self._notify = notify
        self._said: set[str] = set()
        self._reader: Reader | None = None
        self._lock = threading.RLock()
        self._agent_failure: str | None = None
        self._agent_has_worked = False
        self._agent_setbacks = 0
        self._agent_retry_at = math.inf
        self._trees = 0  # from the reader that was opened last
        self._choose(adb)

    def dump(self, adb: Adb) -> bytes:
        with self._lock:
            while True:
                try:
                    return self._dump(adb)
                except AgentFailed as failure:
                    if self._trees >= _SOUND_TREES:
                        self._agent_setbacks = 0
                        continue
                    pause = AGENT_RETRY_SECONDS * 2**self._agent_setbacks if self._agent_has_worked else math.inf
                    self._agent_failure, self._agent_retry_at = str(failure), time.monotonic() + pause
                    self._agent_setbacks += 1

    def wait_for_change(self, seconds: float) -> bool:
        """Waits that long, or less if the route brings word of a change. Tells whether it did."""
        if isinstance(reader := self._reader, AgentReader):
            return reader.wait(seconds)
        time.sleep(seconds)
        return False

    def release(self) -> None:
        with self._lock:
            reader, self._reader, self._surveyed = self._reader, None, -math.inf
            if reader:
                reader.close()

    def _dump(self, adb: Adb) -> bytes:
        if time.monotonic() >= self._agent_retry_at:
            self._agent_failure, self._agent_retry_at = None, math.inf
            self.release()
        if self._reader and self.route is Route.PLAIN and read_services(adb) != self.device.services:
            self.release()
        reader = self._reader or self._open(adb)
        self._spare_screen_reader()
        try:
            xml = reader.dump(adb)
        except Unreadable:
            raise
        except BaseException:
            if isinstance(reader, AgentReader):  # a reply that is still to come would pass for the next one's
                self.release()
            raise
        self._trees += 1
        return xml

    def _choose(self, adb: Adb) -> None:
        self.device = survey(adb)
        self.route, self.reason, notices = choose_route(self._asked, self.device, self._agent_failure)
        self._surveyed = time.monotonic()
        self._spare_screen_reader()
        for notice in notices:
            if notice not in self._said:
                self._said.add(notice)
                self._notify(notice)

    def _spare_screen_reader(self) -> None:
        reader = self.device.services.screen_reader
        if reader and self.following and self.route is Route.PLAIN and self._asked is Route.AUTO:
            raise Refused(
                f"On {self.device.serial} {self.reason}, and the plain route would keep {reader} silent. Pass "
                "--capture plain to allow that, or use `watch --on-demand` to silence it only during each capture."
            )

    def _open(self, adb: Adb) -> Reader:
        self._trees = 0
        try:
            if time.monotonic() - self._surveyed > SURVEY_LIFE_SECONDS:
                adb.start_server()
                require_ready(adb.serial, adb.states())
                self._choose(adb)
            if self.route is Route.PLAIN:
                self._reader = PlainReader()
            elif self.route is Route.FAST:
                screen_reader = self.device.services.screen_reader is not None
                self._reader = FastReader(adb, shared=self.device.serving, screen_reader=screen_reader)
            else:
                bound = read_bound_services(adb) if self.device.services.enabled else None
                self._reader = AgentReader(adb)
                self._prove(adb, self._reader, bound)
        except BaseException:
            self.release()
            raise
        return self._reader

    def _prove(self, adb: Adb, agent: AgentReader, bound_before: frozenset[str] | None) -> None:
        """Checks that a new agent gives a tree, and that it has cost the user no accessibility service."""
        deadline = time.monotonic() + FIRST_TREE_SECONDS
        while not (has_tree := _gives_tree(adb, agent)) and not self._agent_has_worked and is_awake(adb):
            if time.monotonic() > deadline:
                raise AgentFailed("gave no tree")
            adb.pause(0.05)
        if bound_before and (bound := read_bound_services(adb)) is not None and not bound >= bound_before:
            self._agent_has_worked = False  # so that it is not tried again
            raise AgentFailed("suspended the accessibility services")
        self._agent_has_worked |= has_tree


def _gives_tree(adb: Adb, agent: AgentReader) -> bool:
    try:
        return len(etree.fromstring(agent.dump(adb), etree.XMLParser(resolve_entities=False))) > 0
    except etree.XMLSyntaxError:
        raise garbled() from None
    except Unreadable:
        return False
