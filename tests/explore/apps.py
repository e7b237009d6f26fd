"""Writes small apps for the crawler, and runs it on them in this process."""

import json
from pathlib import Path

from a11y_assist.adb.player import AppGraph, PlayedDriver
from a11y_assist.explore.run import Plan, Run
from a11y_assist.explore.secrets import TypedValues
from a11y_assist.pipeline import Pipeline, Settings
from tests.trees import PACKAGE, dump, node, text

PERMISSIONS = "com.android.permissioncontroller"


def slot(number):
    return (100, 300 + 150 * number, 980, 440 + 150 * number)


def link(words, number, **attributes):
    return node("Button", slot(number), text=words, **{"clickable": True, "focusable": True, **attributes})


def page(title, *controls, **options):
    """A screen with a layout of its own. A string is a button, in the slot of its place."""
    nodes = (link(it, n, id=f"b{n}") if isinstance(it, str) else it for n, it in enumerate(controls))
    heading = text(title, (100, 100, 900, 200), id="title")
    return dump(node("LinearLayout", (0, 0, 1080, 2400), heading, *nodes, id=f"page_{title.split()[0]}"), **options)


def permission_dialog():
    names = ("permission_allow_button", "permission_allow_one_time_button", "permission_deny_button")
    return dump(*(link("…", n, id=f"{PERMISSIONS}:id/{name}") for n, name in enumerate(names)), package=PERMISSIONS)


def write_app(screens, *edges, **more):
    """The first screen is the start. An edge is a screen, a slot, "BACK" or a box to scroll, and where that leads."""
    folder = Path("app")
    folder.mkdir()
    for name, xml in screens.items():
        (folder / f"{name}.xml").write_bytes(xml)

    def action(how):
        return {"tap": slot(how)} if isinstance(how, int) else {"key": how} if isinstance(how, str) else {"scroll": how}

    edges = [{"from": start, "to": end, **action(how)} for start, how, end in edges]
    graph = {"package": PACKAGE, "start": next(iter(screens)), "edges": edges, **more}
    (folder / "graph.json").write_text(json.dumps(graph))
    (folder / "recording.json").write_text('{"format": 1, "dpi": 420}')
    return folder


class Explored:
    def __init__(self, folder, *, model=False, before=lambda player: None, **options):
        graph = AppGraph.load(folder)
        plan = Plan(package=graph.package, **options)
        driver = PlayedDriver(graph, secrets=TypedValues(plan.config.fills))
        before(driver.player)
        run = Run(driver, Pipeline(Settings(use_model=model)), plan)
        run.explore()
        self.player, self.results, self.account = driver.player, run.results(), run.account()
        self.titles = {result.title for result in self.results}
        self.reached = [edge.to for edge in self.player.followed]
        self.untried = {it.control: it.reason for it in self.account.untried}
        self.incidents = [it.kind for it in self.account.incidents]
