"""Turns dumps and screenshots into settled screens, whose tree and picture are of the same moment."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from PIL import Image

from a11y_assist.errors import BadInput
from a11y_assist.phone.adb import Adb
from a11y_assist.phone.base import Route
from a11y_assist.phone.camera import Camera
from a11y_assist.phone.connection import Connection
from a11y_assist.phone.failures import Unreadable, no_tree
from a11y_assist.phone.fast import MAX_DEPTH
from a11y_assist.phone.settling import Looks, Settler, looks_of
from a11y_assist.phone.survey import is_notification_showing, read_density
from a11y_assist.screen import Element, Screen, build_screen
from a11y_assist.screen.dump import parse_dump
from a11y_assist.screen.secrets import SecretFields
from a11y_assist.screen.windows import sort_windows

SETTLE_LIMIT_SECONDS = {Route.FAST: 3.0, Route.PLAIN: 12.0}
EMPTY_TREE_SECONDS = 1.0  # a tree is often empty for a moment between two activities

_BETWEEN_DUMPS = 0.03  # two frames, so that whatever is moving has moved
_OUT_OF_SYNC_PAUSE = 0.15
_OUT_OF_SYNC_RETRIES = 2
_STILL_MOVING = "The screen kept moving, so no screenshot matches it; working from the tree alone."
_COVERED = "A notification is showing, so no screenshot was kept; working from the tree alone."
_TOO_DEEP = f"The tree is cut at {MAX_DEPTH} levels; anything deeper was not checked."


@dataclass
class Follower:
    connection: Connection
    camera: Camera
    secrets: SecretFields
    dpi: int | None
    in_sync: Callable[[Screen], bool] | None

    _settler: Settler = field(default_factory=Settler, init=False)
    _digest: int | None = field(default=None, init=False)  # not the dump itself, which may hold a password
    _roots: tuple[Element, ...] = field(default=(), init=False)
    _looks: Looks = field(default_factory=dict, init=False)

    def changed_screen(self, adb: Adb) -> Screen | None:
        """The screen once it has settled, or None if it is the one last returned. That costs one dump."""
        self._glance(adb)
        route, retries = self.connection.route, _OUT_OF_SYNC_RETRIES
        deadline = time.monotonic() + SETTLE_LIMIT_SECONDS[route]
        while self._settler.is_new:
            overdue = time.monotonic() > deadline
            covered = self._is_covered(adb)
            quiet = self._settler.steady or (route is Route.PLAIN and not overdue)  # a plain dump waits for quiet
            if quiet and not covered:
                if screen := self._photograph(adb):
                    screen = self._judged(screen)
                    if overdue or not retries or screen.in_sync is not False:
                        return self._accept(screen)
                    retries -= 1
                    adb.pause(_OUT_OF_SYNC_PAUSE)
                    self._glance(adb)
            elif overdue:
                return self._accept(replace(self._build(adb, None), notes=(_COVERED if covered else _STILL_MOVING,)))
            else:
                adb.pause(_BETWEEN_DUMPS)
                self._glance(adb)
        return None

    def _glance(self, adb: Adb) -> None:
        deadline = time.monotonic() + EMPTY_TREE_SECONDS
        while True:
            try:
                self._read_tree(adb)
                break
            except Unreadable:
                if time.monotonic() > deadline:
                    raise
                adb.pause(0.1)
        self._settler.observe(self._looks, time.monotonic())

    def _read_tree(self, adb: Adb) -> None:
        xml = self.connection.dump(adb)
        if hash(xml) == self._digest:
            return
        try:
            roots = parse_dump(xml, self.secrets)  # every dump, so that a password field is known before it is shown
        except BadInput as problem:
            raise Unreadable(f"Could not read the screen of {adb.serial}. {problem}") from None
        if not roots:
            raise no_tree(adb.serial)
        self._digest, self._roots = hash(xml), roots
        self._looks = looks_of(sort_windows(roots, self.connection.device.keyboard))

    def _photograph(self, adb: Adb) -> Screen | None:
        """None if the tree after the picture is not the tree before it."""
        picture = self.camera.take(adb)
        covered = self._is_covered(adb)
        self._glance(adb)
        return self._build(adb, picture) if self._settler.steady and not covered else None

    def _is_covered(self, adb: Adb) -> bool:
        """A plain dump leaves out a notification over the app, so it could not be cut from the picture."""
        if self.connection.route is Route.FAST or not sort_windows(self._roots).app:
            return False
        return is_notification_showing(adb)

    def _build(self, adb: Adb, picture: Image.Image | None) -> Screen:
        dpi = self.dpi or read_density(adb)  # asked each time, as testers change "Display size"
        keyboard = self.connection.device.keyboard
        return build_screen(adb.serial, self._roots, picture, dpi=dpi, keyboard_package=keyboard)

    def _judged(self, screen: Screen) -> Screen:
        return screen.judged(self.in_sync(screen)) if screen.image and self.in_sync else screen

    def _accept(self, screen: Screen) -> Screen:
        self._settler.accept()
        if self.connection.route is Route.FAST and any(node.depth >= MAX_DEPTH - 1 for node in screen.elements):
            return replace(screen, notes=(*screen.notes, _TOO_DEEP))
        return screen
