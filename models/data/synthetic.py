"""Makes up screens from the usual parts of apps: toolbars, rows, toggles, players and fields."""

import calendar
from collections.abc import Callable
from random import Random

from a11y_assist.inference.candidates import PLACEHOLDERS
from a11y_assist.screen import Box, Widget
from models.data.examples import Example, Target
from models.data.sampler import NOUNS, Icon, Sampler
from models.data.scene import WIDTH, Scene

_MOST_PAGES = 5
_BACK = "arrow left|chevron left"
_CROSS = "close|close|close in circle"
_TOGGLES = {"ticked box|empty box": Widget.CHECKBOX, "chosen radio|empty radio": Widget.RADIO, "switch": Widget.SWITCH}
_FIELD_NAMES = ["email", "name", "first name", "username", "phone", "address", "title", "note", "amount", "search"]
_FIELD_NAMES += ["description", "message", "comment", "password", "date", "city", "price", "quantity", "code", "url"]


def scene_labels() -> list[str]:
    """Returns the labels that these scenes, and the panes of real screens, need the model to know."""
    steps = [f"{way}{unit}" for way in ("Previous", "Next") for unit in ("", " day", " week", " month")]
    actions = ["Clear search", "Clear text", "Voice search", "Remove", "See more", "Increase", "Decrease"]
    things = ["Playback position", "Profile", *sorted(PLACEHOLDERS)]
    pages = [f"Page {page + 1}" for page in range(_MOST_PAGES)]
    return [*steps, *pages, *actions, *things, *NOUNS, *_FIELD_NAMES]


def synthetic_example(sampler: Sampler, random: Random) -> Example:
    scene = Scene(sampler, random)
    if random.random() < 0.9:
        random.choices([_toolbar, _search_bar], [3, 1])[0](scene)
    for part in random.choices(list(_PARTS), list(_PARTS.values()), k=random.randint(1, 3)):
        scene.top += random.choice([0, 0, 20, random.randint(0, 400)])
        if scene.top < scene.height - 420:
            part(scene)
    if random.random() < 0.25:
        icon = scene.icon("plus") if random.random() < 0.5 else sampler.any_icon(random)
        scene.button(scene.root, WIDTH - 80, scene.height - random.randint(150, 280), icon)
    if random.random() < 0.25:
        scene.top = scene.height - random.randint(100, 190)
        _icon_row(scene)
    return scene.example()


def _toolbar(scene: Scene) -> None:
    random = scene.random
    bar, middle = scene.band(random.randint(84, 112))
    leading = [scene.icon(_BACK, "Back")] * 4 + [scene.icon("menu"), scene.icon("close", "Close")]
    scene.button(bar, 50, middle, random.choice([*leading, scene.sampler.any_icon(random)]))
    if random.random() < 0.85:
        scene.text(bar, random.choice([110, 126, 280]), middle, scene.title(), right=430)
    for index in reversed(range(random.randint(0, 3))):
        overflow = index == 0 and random.random() < 0.3
        icon = scene.icon("dots vertical|dots vertical|dots horizontal") if overflow else scene.sampler.any_icon(random)
        scene.button(bar, WIDTH - 44 - 86 * index, middle, icon)


def _search_bar(scene: Scene) -> None:
    random = scene.random
    bar, middle = scene.band(random.randint(84, 112))
    scene.button(bar, 50, middle, random.choice([scene.icon(_BACK, "Back"), scene.icon("search", "Search")]))
    field = scene.view(bar, Box(104, middle - 34, random.randint(520, 640), middle + 34), Widget.FIELD, clickable=True)
    field.hint = random.choice(["", "Search", f"Search {random.choice(NOUNS)}s", scene.title()])
    field.text = random.choice(["", "query"])
    scene.plan(field, Icon(scene.sampler.blank, Target("", ("Search",)), scene.sampler.some_id("search text", random)))
    ends = [scene.icon(_CROSS, "Clear search", "Clear text"), scene.icon("microphone", "Voice search")]
    ends = random.sample([*ends, scene.sampler.any_icon(random)], random.randint(1, 2))
    for index, icon in enumerate(ends):
        scene.button(bar, WIDTH - 50 - 84 * (len(ends) - 1 - index), middle, icon)


def _list_rows(scene: Scene) -> None:
    random, sampler = scene.random, scene.sampler
    height, tappable, two_lines = random.randint(84, 150), random.random() < 0.6, random.random() < 0.6
    trailing = random.choice(
        [sampler.any_icon(random)] * 6 + [scene.icon(_CROSS, "Remove"), scene.icon("chevron right")]
    )
    faces = sampler.real.get("avatar") if random.random() < 0.2 else None
    for _ in range(random.randint(1, 3)):
        row, middle = scene.band(height, tappable)
        if faces:
            face = Icon(random.choice(faces), Target("avatar", ("Profile",)), sampler.some_id("avatar", random))
            scene.button(row, 64, middle, face)
        title = scene.text(row, 126 if faces else 30, middle - 18 * two_lines, scene.title(), right=600).text
        if two_lines:
            scene.text(row, 126 if faces else 30, middle + 20, random.choice(sampler.sentences), right=600)
        opens_row = trailing.target.icon == "arrow_forward"
        icon = trailing._replace(target=Target("arrow_forward", (title, "See more"))) if opens_row else trailing
        scene.button(row, WIDTH - 56, middle, icon)


def _toggle(scene: Scene, names: str, title: str) -> Icon:
    icon = scene.icon(names, title)
    return icon._replace(
        resource_id=scene.sampler.some_id(scene.random.choice(names.split("|")).split()[-1], scene.random)
    )


def _toggle_rows(scene: Scene) -> None:
    random = scene.random
    names, widget = random.choice(list(_TOGGLES.items()))
    widget = random.choice([widget] * 4 + [Widget.VIEW, Widget.IMAGE, Widget.CHECKBOX])
    leading, tappable = random.random() < 0.35, random.random() < 0.5
    margin, half_width, half = random.randint(16, 90), random.randint(18, 48), random.randint(18, 42)
    if random.random() < 0.3:
        heading, middle = scene.band(70)
        scene.text(heading, margin, middle, scene.title())
    for _ in range(random.randint(1, 4)):
        two_lines, title = (
            random.random() < 0.45,
            random.choice([scene.title()] * 5 + [random.choice(scene.sampler.sentences)]),
        )
        extra = random.choice([0, 0, 0, 17, 34, 51, 68]) * two_lines  # half the height of a summary's further lines
        row, middle = scene.band(
            random.randint(110, 170) + 2 * extra if two_lines else random.randint(64, 110), tappable
        )
        left = margin if leading else WIDTH - margin - 2 * half_width
        box = Box(left, middle - half, left + 2 * half_width, middle + half)
        toggles = [scene.view(row, box, widget, clickable=True)] if leading else []
        text_left, text_right = (box.right + random.randint(0, 40), WIDTH - 30) if leading else (margin, left - 10)
        words = scene.view(row, Box(text_left, middle - 50, text_right, middle + 50), Widget.LAYOUT)
        scene.text(words, text_left, middle - random.randint(14, 36) * two_lines - extra, title, text_right)
        if two_lines:
            summary = random.choice([random.choice(scene.sampler.sentences), scene.title()])
            below = scene.text(words, text_left, middle + random.randint(16, 26), summary, text_right)
            below.box = below.box._replace(top=below.box.top - extra, bottom=below.box.bottom + extra)
        toggle = toggles[0] if toggles else scene.view(row, box, widget, clickable=True)
        toggle.checkable, toggle.checked = widget in _TOGGLES.values(), random.random() < 0.4
        toggle.checked &= toggle.checkable
        scene.plan(toggle, _toggle(scene, names, title))


def _choices(scene: Scene) -> None:
    """Adds several toggles in a line, each before its text."""
    names, widget = scene.random.choice(list(_TOGGLES.items())[:2])
    row, middle = scene.band(90)
    count = scene.random.randint(2, 3)
    for left in range(20, WIDTH - 100, WIDTH // count):
        toggle = scene.view(row, Box(left, middle - 26, left + 52, middle + 26), widget, clickable=True)
        toggle.checkable = True
        title = scene.text(row, left + 58, middle, scene.title(), right=left + WIDTH // count - 20).text
        scene.plan(toggle, _toggle(scene, names, title))


def _form(scene: Scene) -> None:
    random, sampler = scene.random, scene.sampler
    widget = random.choice([Widget.FIELD] * 4 + [Widget.SLIDER, Widget.SPINNER])
    style = random.choice(["above", "above", "beside", "by id"])
    for _ in range(random.randint(1, 3)):
        name = random.choice(_FIELD_NAMES + NOUNS) if style == "by id" or random.random() < 0.4 else scene.title()
        resource_id = sampler.some_id(name if name.isascii() else "", random)
        row, middle = scene.band(random.randint(120, 160) if style == "above" else random.randint(84, 110))
        if style == "by id":
            resource_id = random.choice(
                [f"{affix}_{name}" for affix in ("et", "edit", "input")] + [f"{name}_edit_text", ""]
            )
            name = name if resource_id else "Text field" if widget is Widget.FIELD else "Value"
        else:
            name = name[0].upper() + name[1:]
            scene.text(row, 30, middle - 42 * (style == "above"), name, right=230 if style == "beside" else 600)
        middle += 22 * (style == "above")
        box = Box(240 if style == "beside" else 26, middle - 34, WIDTH - random.choice([26, 26, 200]), middle + 34)
        field = scene.view(row, box, widget, clickable=True)
        field.secret = name.lower() == "password"
        crop = random.choice([sampler.blank, sampler.drawing(sampler.named["minus"], random)])
        scene.plan(field, Icon(crop, Target("", (name,)), resource_id))
        if widget is Widget.FIELD and random.random() < 0.3:
            end = [
                scene.icon(_CROSS, "Clear text"),
                scene.icon("eye|eye off", "Show password"),
                sampler.any_icon(random),
            ]
            scene.button(row, box.right - 44, middle, random.choice(end))


def _pager(scene: Scene) -> None:
    random = scene.random
    month, day, year = calendar.month_name[random.randint(1, 12)], random.randint(1, 22), random.randint(2012, 2030)
    weekday = random.choice([*calendar.day_name, *calendar.day_abbr])
    periods = [(" month", f"{month} {year}"), (" month", f"{month[:3]} {year}"), (" month", month), (" day", "Today")]
    periods += [(" day", f"{weekday}, {month} {day}"), (" week", f"{month[:3]} {day} - {day + 6}"), ("", scene.title())]
    unit, text = random.choice([*periods, ("", f"{day} / {day + 5}"), ("", "")])
    if not unit:
        scene.top = max(scene.top, random.randint(300, scene.height - 420))
    row, middle = scene.band(90)
    reach, shape = random.randint(130, 310), random.choice(["chevron", "chevron", "arrow", "triangle"])
    scene.button(row, 360 - reach, middle, scene.icon(f"{shape} left", f"Previous{unit}", "Previous"))
    if text:
        scene.text(row, 280, middle, text, right=440)
    forward = scene.icon("play" if shape == "triangle" else f"{shape} right")
    forward = forward._replace(target=Target("arrow_forward", (f"Next{unit}", "Next")))
    scene.button(row, 360 + reach, middle, forward._replace(resource_id=scene.sampler.some_id("next", random)))


def _page_dots(scene: Scene) -> None:
    count, gap = scene.random.randint(2, _MOST_PAGES), scene.random.randint(22, 60)
    row, middle = scene.band(60)
    half, resource_id = scene.random.randint(6, gap // 2), scene.sampler.some_id("dot", scene.random)
    widget = scene.random.choice([Widget.IMAGE, Widget.VIEW, Widget.LAYOUT, Widget.BUTTON])
    for page in range(count):
        across = WIDTH // 2 + gap * (2 * page + 1 - count) // 2
        dot = scene.view(row, Box(across - half, middle - half, across + half, middle + half), widget, clickable=True)
        scene.plan(
            dot, Icon(scene.icon("record|record|empty radio").crop, Target("other", (f"Page {page + 1}",)), resource_id)
        )


def _stepper(scene: Scene) -> None:
    row, middle = scene.band(100)
    scene.text(row, 30, middle, scene.title(), right=400)
    scene.button(row, 490, middle, scene.icon("minus", "Decrease"))
    scene.text(row, 560, middle, str(scene.random.randint(0, 20)))
    scene.button(row, 650, middle, scene.icon("plus", "Increase"))


def _player(scene: Scene) -> None:
    random = scene.random
    row, middle = scene.band(80)
    scene.text(row, 16, middle, f"0:{random.randint(10, 59)}")
    slider = scene.view(row, Box(90, middle - 20, 630, middle + 20), Widget.SLIDER, clickable=True)
    target = Target("", ("Playback position",))
    crop = scene.sampler.drawing(scene.sampler.named["minus"], random)
    scene.plan(slider, Icon(crop, target, scene.sampler.some_id(random.choice(["seek bar", "progress"]), random)))
    scene.text(row, 640, middle, f"{random.randint(1, 9)}:{random.randint(10, 59)}")
    row, middle = scene.band(130)
    back, forward = random.choice([("previous track", "next track")] * 2 + [("rewind", "fast forward")])
    for index, names in enumerate(["shuffle|heart", back, "play|pause", forward, "repeat|queue"]):
        scene.button(row, 80 + 140 * index, middle, scene.icon(names))


def _icon_row(scene: Scene) -> None:
    """Adds bare icons, icons over their captions, or icons beside counts."""
    random = scene.random
    row, middle = scene.band(110)
    count, style = random.randint(2, 5), random.choice(["bare", "bare", "bare", "captions", "counts"])
    for index in range(count):
        across, icon = WIDTH * (2 * index + 1) // (2 * count), scene.sampler.any_icon(random)
        caption = random.choice([scene.title()[:18], *icon.target.labels[:1]]) if style == "captions" else ""
        if caption:
            icon = icon._replace(target=Target(icon.target.icon, (caption,)))
        button = scene.button(row, across, middle - 16, icon)
        if caption:
            half = min(7 * len(caption), WIDTH // count // 2)
            scene.text(row, across - half, button.box.bottom + 18, caption, right=across + half)
        elif style == "counts":
            scene.text(row, button.box.right, middle - 16, random.choice(["3", "12", "486", "1.2K", "27k"]))


def _drawn_words(scene: Scene) -> None:
    """Adds a button whose words are only in its pixels."""
    if scene.sampler.corpus.lines:
        row, middle = scene.band(100)
        words, crop = scene.random.choice(scene.sampler.corpus.lines)
        icon = Icon(crop, Target("text", (words,)), scene.sampler.some_id("", scene.random))
        scene.button(row, scene.random.randint(120, 600), middle, icon, ocr=words)


def _paragraph(scene: Scene) -> None:
    for _ in range(scene.random.randint(1, 4)):
        row, middle = scene.band(60)
        scene.text(row, scene.random.choice([30, 30, 200]), middle, scene.random.choice(scene.sampler.sentences))


_PARTS: dict[Callable[[Scene], None], float] = {
    _list_rows: 3,
    _toggle_rows: 2.5,
    _choices: 0.4,
    _form: 1.5,
    _pager: 0.7,
    _page_dots: 0.25,
    _stepper: 0.2,
    _player: 0.4,
    _icon_row: 3,
    _drawn_words: 1,
    _paragraph: 2,
}
