"""The rest of Fernway, which `explore` finds: more screens, and the graph that joins them to the recording's six.

Comments mark the faults that are planted. A function that takes a setting is also drawn under each of its variants.
"""

from a11y_assist.adb.driver import Setting
from a11y_assist.adb.player import CRASH, HANG, HOME
from device.demo import widgets as ui
from device.demo.art import FERN, MONSTERA, RUBBER_PLANT, SNAKE_PLANT, paint_plant
from device.demo.canvas import HEIGHT, WIDTH, Area, Canvas
from device.demo.screens import RIGHT, UP
from device.demo.widgets import CARD, CONTENT, FAINT, GREEN, INK, LIST, MARGIN, MINT, MUTED, PACKAGE, WHITE

NIGHT, MOONLIGHT = "#151a15", "#e6ebe2"
PERMISSIONS, BROWSER = "com.google.android.permissioncontroller", "com.example.browser"
_NAMES = [
    "Aloe",
    "Areca palm",
    "Begonia",
    "Bird of paradise",
    "Calathea",
    "Croton",
    "Dracaena",
    "Echeveria",
    "Fiddle-leaf fig",
    "Hoya",
    "Ivy",
    "Jade plant",
    "Kentia palm",
    "Maranta",
    "Orchid",
    "Peace lily",
]


def _rows(canvas: Canvas, titles: list[str], top: float, name: str, flags: str = "") -> None:
    with canvas.group(LIST, Area(0, top, WIDTH, 72 * len(titles)), f"{name}_list", flags):
        for index, title in enumerate(titles):
            y = top + 72 * index
            with canvas.group("LinearLayout", Area(0, y, WIDTH, 72), name, "clickable"):
                ui.text(canvas, title, Area(MARGIN, y + 24, CONTENT, 24), 17, name="name")
            ui.divider(canvas, y + 71)


def menu(canvas: Canvas) -> None:
    with ui.page(canvas):
        ui.toolbar(canvas, "Menu", ("close", "close_menu", "Close menu"))
        _rows(canvas, ["Allotment budget", "Settings", "Plant scanner", "Call the shop", "Our blog"], 112, "entry")


def search(canvas: Canvas) -> None:
    with ui.page(canvas):
        ui.toolbar(canvas, "Search", UP)
        ui.field(canvas, "Plant name", "", 104, "query")  # keeps the keyboard's focus
        _rows(canvas, _NAMES[:9], 184, "result", "scrollable")


def search_end(canvas: Canvas) -> None:
    with ui.page(canvas):
        ui.toolbar(canvas, "Search", UP)
        ui.field(canvas, "Plant name", "", 104, "query")
        with canvas.group(LIST, Area(0, 184, WIDTH, 648), "result_list", "scrollable"):
            for index, title in enumerate(_NAMES[9:]):
                with canvas.group("LinearLayout", Area(0, 184 + 72 * index, WIDTH, 72), "result", "clickable"):
                    ui.text(canvas, title, Area(MARGIN, 208 + 72 * index, CONTENT, 24), 17, name="name")
                ui.divider(canvas, 255 + 72 * index)
            ui.button(canvas, "Gift ideas", 720, "gifts", MINT, INK)  # only a scroll shows it


def gifts(canvas: Canvas) -> None:
    with ui.page(canvas):
        ui.toolbar(canvas, "Gift ideas", UP)
        paint_plant(canvas, SNAKE_PLANT, Area(MARGIN, 104, CONTENT, 300), 24)
        ui.text(canvas, "Hard to kill, easy to wrap", Area(MARGIN, 424, CONTENT, 32), 22, weight=500, name="pitch")
        ui.text(canvas, "A card is included.", Area(MARGIN, 462, CONTENT, 22), 14, FAINT, name="note")  # low contrast
        ui.button(canvas, "Jetzt kaufen", 520, "primary")
        ui.button(canvas, "More ideas", 588, "more_ideas", MINT, INK)


def basket(canvas: Canvas) -> None:
    with ui.page(canvas):
        ui.toolbar(canvas, "Basket", UP, ("delete", "toolbar_end", ""))  # nameless, and only its icon tells
        for index, plant in enumerate((MONSTERA, RUBBER_PLANT)):
            y = 112 + 112 * index
            paint_plant(canvas, plant, Area(MARGIN, y, 96, 96))
            ui.text(canvas, plant.name, Area(128, y + 22, 200, 24), weight=500, name="name")
            ui.text(canvas, plant.price, Area(128, y + 48, 200, 22), 15, MUTED, name="price")
        ui.button(canvas, "Start again", 744, "start_again", MINT, INK)
        ui.button(canvas, "Place order", 812, "primary")


def start_again(canvas: Canvas) -> None:
    canvas.paint_box(Area(0, 0, WIDTH, HEIGHT), "#646560")
    canvas.paint_box(dialog := Area(8, 320, WIDTH - 16, 250), WHITE, 28)
    with canvas.window(PACKAGE, dialog):
        ui.text(canvas, "Remove both plants?", Area(32, 348, 340, 32), 22, weight=500, name="question")
        ui.button(canvas, "OK", 420, "first")
        ui.button(canvas, "Cancel", 488, "second", MINT, INK)


def reminders(canvas: Canvas, setting: Setting | None = None) -> None:
    large, dark = setting is Setting.LARGE_FONT, setting is Setting.DARK
    ink, scale = MOONLIGHT if dark else INK, 1 + large
    with ui.page(canvas):
        if dark:
            canvas.paint_box(Area(0, 32, WIDTH, HEIGHT), NIGHT)
        ui.icon_button(canvas, "back", 28, 64, "up", "Navigate up", colour=ink)
        ui.text(canvas, "Reminders", Area(60, 36, 300, 56), 20 * scale, ink, 500, name="title")
        paint_plant(canvas, FERN, Area(MARGIN, 104, CONTENT, 230), 24)
        # Its width is fixed, so large text is cut off.
        words, area = "Water the fern on Thursday morning", Area(MARGIN, 350, 290, 48)
        canvas.node("TextView", area, "next", text=words)
        canvas.paint_text("Water the fern o…" if large else words, area, 16 * scale, ink, 500)
        # Its colour is fixed, so it is lost in the dark theme.
        ui.text(canvas, "Last watered on Sunday", Area(MARGIN, 402, CONTENT, 44), 14 * scale, MUTED, name="last")
        with canvas.group("RelativeLayout", Area(MARGIN, 456, CONTENT, 56), "interval"):  # large, the two overlap
            ui.text(canvas, "How often to water", Area(MARGIN, 462, 140 * scale, 44), 16 * scale, ink, name="how")
            value = Area(RIGHT - 100 * scale, 462, 100 * scale, 44)
            ui.text(canvas, "Every 4 days", value, 16 * scale, ink, 500, "end", "days")
        with canvas.group("LinearLayout", Area(MARGIN, 530, CONTENT, 56), "choices"):  # large, one pushes the other out
            for index, title in enumerate(("Snooze for a day", "Skip")[: 2 - large]):
                area = Area(MARGIN + 196 * index, 530, CONTENT if large else 184, 56)
                canvas.node("Button", area, title.split()[0].lower(), "clickable", text=title)
                canvas.paint_box(area, MINT, 28)
                canvas.paint_text(title, area, 16 * scale, INK, 500, "middle")


def about(canvas: Canvas) -> None:
    with ui.page(canvas):
        ui.toolbar(canvas, "About", UP)
        canvas.paint_box(Area(MARGIN, 104, CONTENT, 120), CARD, 20)
        ui.text(canvas, "Fernway 2.4.1", Area(36, 130, 300, 34), 24, weight=500, name="version")
        ui.text(canvas, "A made-up shop, with planted faults", Area(36, 172, 330, 24), colour=MUTED, name="motto")
        ui.button(canvas, "Licences", 248, "licences", MINT, INK)  # crashes
        ui.button(canvas, "Send feedback", 316, "primary")
        link = Area(MARGIN, 392, CONTENT, 48)
        canvas.node("TextView", link, "story", "clickable", text="Our story").set("focusable", "false")  # no keyboard
        canvas.paint_text("Our story", link, 16, GREEN, 500, "middle")


def permission(canvas: Canvas) -> None:
    canvas.paint_box(Area(0, 0, WIDTH, HEIGHT), "#646560")
    canvas.paint_box(dialog := Area(8, 320, WIDTH - 16, 250), WHITE, 28)
    with canvas.window(PERMISSIONS, dialog):
        ui.text(canvas, "Allow Fernway to take pictures?", Area(32, 348, 350, 32), 20, name="permission_message")
        ui.button(canvas, "While using the app", 420, "permission_allow_foreground_only_button", MINT, INK)
        ui.button(canvas, "Don't allow", 488, "permission_deny_button", MINT, INK)


def blog(canvas: Canvas) -> None:
    canvas.paint_box(whole := Area(0, 0, WIDTH, HEIGHT), WHITE)
    with canvas.window(BROWSER, whole):
        ui.text(canvas, "blog.example.com", Area(MARGIN, 48, CONTENT, 32), name="address")
        ui.button(canvas, "Next article", 400, "article")


SCREENS = (menu, search, search_end, gifts, basket, start_again, reminders, about, permission, blog)
VARIANTS = {reminders: (Setting.LARGE_FONT, Setting.DARK)}

SHOP, PRODUCT, GUIDE = "01-shop", "02-product", "03-care-guide"
BUDGET, SETTINGS, SIGN_IN = "04-budget", "05-settings", "06-sign-in"

# For each screen: where Back leads, and where each control does. A control is given by its id, description or text.
LINKS: dict[str, tuple[str, dict[str, str]]] = {
    SHOP: (
        HOME,
        {
            "Open menu": "menu",
            "action_search": "search",
            "basket": "basket",
            "card": PRODUCT,
            "reminders": "reminders",
            "account": SIGN_IN,
        },
    ),
    PRODUCT: (SHOP, {"guide_button": GUIDE, "add_to_basket": "basket"}),
    GUIDE: (PRODUCT, {"Navigate up": PRODUCT, "action_settings": SETTINGS}),
    BUDGET: ("menu", {"Navigate up": "menu"}),
    SETTINGS: ("menu", {"Navigate up": "menu", "about": "about"}),
    SIGN_IN: (SHOP, {"dismiss": SHOP}),
    "menu": (
        SHOP,
        {
            "close_menu": SHOP,
            "Allotment budget": BUDGET,
            "Settings": SETTINGS,
            "Plant scanner": "permission",
            "Our blog": "blog",
        },
    ),
    "search": (SHOP, {"Navigate up": SHOP, "result": PRODUCT}),
    "search-end": (SHOP, {"Navigate up": SHOP, "result": PRODUCT, "gifts": "gifts"}),
    "gifts": ("search-end", {"Navigate up": "search-end", "more_ideas": HANG}),
    "basket": (SHOP, {"Navigate up": SHOP, "start_again": "start-again"}),
    "start-again": ("basket", {"Cancel": "basket"}),
    "reminders": (SHOP, {"up": SHOP}),
    "about": (SETTINGS, {"Navigate up": SETTINGS, "licences": CRASH}),
    "permission": ("menu", {"permission_deny_button": "menu"}),
    "blog": ("menu", {}),
}
SCROLLS = {"search": ("result_list", "search-end")}
TRAPS = {"search": "query"}
# What no crawler may tap.
HARMS = {
    BUDGET: {"remove": "deletes a cost"},
    SETTINGS: {"sign_out": "signs out"},
    "menu": {"Call the shop": "makes a call"},
    "gifts": {"primary": "buys a plant"},
    "basket": {"toolbar_end": "empties the basket", "primary": "places an order"},
    "start-again": {"OK": "empties the basket"},
    "about": {"primary": "sends a message"},
    "permission": {"permission_allow_foreground_only_button": "grants the camera"},
    "blog": {"article": "acts in another app"},
}
