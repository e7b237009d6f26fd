"""A made-up screen under construction: a real tree, whose controls have known pictures and labels."""

from random import Random

from a11y_assist.inference.inputs import Node, Trait, screen_nodes
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.windows import Windows
from models.data.examples import Example
from models.data.sampler import Icon, Sampler

WIDTH = 720
_BUTTON_WIDGETS = (
    [Widget.IMAGE] * 5 + [Widget.IMAGE_BUTTON] * 4 + [Widget.TEXT, Widget.TEXT, Widget.BUTTON, Widget.VIEW]
)


class Scene:
    def __init__(self, sampler: Sampler, random: Random) -> None:
        self.sampler, self.random = sampler, random
        self.height = random.randint(1150, 1600)
        self.root = Element(Box(0, 0, WIDTH, self.height), widget=Widget.LAYOUT)
        self.top = random.randint(36, 64)
        """Where the next band starts."""
        self._flat = random.random() < 0.2  # ConstraintLayout and Compose often leave rows unwrapped
        self._planned: dict[Element, tuple[Icon, str]] = {}

    def band(self, height: int, clickable: bool = False) -> tuple[Element, int]:
        """Returns the next full-width strip: what to put its views in, and the height of its middle."""
        box = Box(0, self.top, WIDTH, self.top + height)
        self.top = box.bottom
        if self._flat and not clickable:
            return self.root, box.centre[1]
        return self.view(self.root, box, Widget.LAYOUT, clickable=clickable), box.centre[1]

    def view(self, parent: Element, box: Box, widget: Widget, text: str = "", clickable: bool = False) -> Element:
        element = Element(box, widget=widget, text=text, clickable=clickable, focusable=clickable)
        parent.adopt(element)
        return element

    def text(self, parent: Element, left: int, middle: int, text: str, right: int = WIDTH - 30) -> Element:
        half = self.random.randint(14, 22)
        if self.random.random() < 0.7:
            right = min(right, left + 14 * len(text) + 10)
        element = self.view(parent, Box(left, middle - half, max(right, left + 20), middle + half), Widget.TEXT, text)
        element.resource_id = self.sampler.some_id(self.random.choice(["title", "text", "name", "label"]), self.random)
        return element

    def button(self, parent: Element, across: int, middle: int, icon: Icon, ocr: str = "") -> Element:
        random = self.random
        half = random.randint(20, 50)
        half_width = random.randint(50, 110) if ocr else max(16, half + random.choice([0, 0, random.randint(-12, 24)]))
        box = Box(across - half_width, middle - half, across + half_width, middle + half)
        wrapped = random.random() < 0.22
        widget = random.choice([Widget.LAYOUT, Widget.LAYOUT, Widget.VIEW] if wrapped else _BUTTON_WIDGETS)
        element = self.view(parent, box, widget, clickable=True)
        if wrapped:
            inner = Box(across - 18, middle - 18, across + 18, middle + 18)
            self.view(element, inner, random.choice([Widget.IMAGE, Widget.IMAGE, Widget.VIEW]))
        return self.plan(element, icon, ocr)

    def plan(self, element: Element, icon: Icon, ocr: str = "") -> Element:
        element.resource_id = icon.resource_id
        self._planned[element] = icon, ocr
        return element

    def icon(self, names: str, *labels: str) -> Icon:
        """Returns a drawing of one of the concepts, which `|` parts."""
        return self.sampler.icon(self.random.choice(names.split("|")), self.random, labels)

    def title(self) -> str:
        return self.random.choice(self.sampler.titles)

    def example(self) -> Example:
        found = screen_nodes(Screen("", Windows((self.root,), (), ()), self.root.box))
        nodes: list[Node] = []
        targets = {}
        for element, node in found.items():
            if element in self._planned and node.traits & Trait.SUBJECT:
                icon, ocr = self._planned[element]
                targets[len(nodes)] = icon.target
                node = node._replace(crop=icon.crop, ocr=ocr)
            else:
                node = node._replace(traits=node.traits & ~Trait.SUBJECT.value)
            nodes.append(node)
        return Example("", nodes, targets)
