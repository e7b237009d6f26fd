"""The screens of Fernway, a plant shop. Comments mark the faults that are planted."""

from device.demo import widgets as ui
from device.demo.art import FERN, MONSTERA, RUBBER_PLANT, SNAKE_PLANT, paint_plant
from device.demo.canvas import HEIGHT, WIDTH, Area, Canvas
from device.demo.widgets import CARD, CONTENT, FAINT, GREEN, INK, LIST, MARGIN, MINT, MUTED, WHITE

RIGHT = WIDTH - MARGIN
UP = ("back", "", "Navigate up")


def sign_in(canvas: Canvas) -> None:
    ui.toolbar(canvas, "Sign in", ("close", "dismiss", ""))  # nameless
    paint_plant(canvas, FERN, Area(MARGIN, 104, CONTENT, 230), 24)
    ui.text(canvas, "Welcome back", Area(MARGIN, 356, CONTENT, 40), 30, weight=500)
    ui.text(canvas, "Your plants have missed you.", Area(MARGIN, 398, CONTENT, 24), colour=MUTED)
    ui.field(canvas, "Email", "hello@example.com", 446, "email")
    ui.field(canvas, "Password", "•" * 10, 522, "password", password=True)
    ui.icon_button(canvas, "eye", RIGHT - 30, 552, "text_input_end_icon", colour=MUTED)  # nameless
    with canvas.group("LinearLayout", Area(4, 594, CONTENT, 48)):
        ui.checkbox(canvas, 28, 618, "remember", on=True)  # nameless, beside its text
        ui.text(canvas, "Keep me signed in", Area(56, 606, 180, 24))
    ui.button(canvas, "Sign in", 664, "sign_in")
    ui.button(canvas, "Create an account", 732, "register", MINT, INK)
    terms = "By signing in you accept the terms of sale."
    ui.text(canvas, terms, Area(MARGIN, 826, CONTENT, 20), 13, FAINT, anchor="middle", name="terms")  # low contrast


def shop(canvas: Canvas) -> None:
    ui.toolbar(canvas, "Fernway", ("menu", "", "Open menu"), ("search", "action_search", ""), ("cart", "basket", ""))
    canvas.paint_box(Area(MARGIN, 104, CONTENT, 104), GREEN, 20)
    with canvas.group("FrameLayout", Area(MARGIN, 104, CONTENT, 104), "banner"):
        ui.text(canvas, "Spring is here", Area(36, 126, 260, 32), 24, WHITE, 500)
        ui.text(canvas, "Free delivery on orders over £40", Area(36, 162, 280, 22), 15, WHITE)
        ui.icon_button(canvas, "close", RIGHT - 22, 126, "hide", "Hide offer", 24, colour=WHITE)  # too small
    ui.text(canvas, "Easy to keep", Area(MARGIN, 224, 240, 28), 20, weight=500)
    width = (CONTENT - 12) / 2
    with canvas.group(LIST, Area(0, 260, WIDTH, 556), "plants"):
        for index, plant in enumerate((MONSTERA, SNAKE_PLANT, FERN, RUBBER_PLANT)):
            x, y = MARGIN + index % 2 * (width + 12), 266 + index // 2 * 272
            with canvas.group("FrameLayout", Area(x, y, width, 258), "card", "clickable"):
                paint_plant(canvas, plant, Area(x, y, width, 200))
                ui.text(canvas, plant.name, Area(x + 4, y + 208, 124, 24), weight=500, name="name")
                ui.text(canvas, plant.price, Area(x + 4, y + 232, 124, 22), 15, MUTED, name="price")
                ui.icon_button(canvas, "heart", x + width - 24, y + 230, "favourite")  # nameless
    bar = Area(0, HEIGHT - 92, WIDTH, 92)
    canvas.paint_box(bar, CARD)
    canvas.paint_box(Area(WIDTH / 6, bar.y + 22, 0, 0).around_centre(64, 32), MINT, 16)
    with canvas.group("LinearLayout", bar, "tabs"):
        for index, (glyph, title) in enumerate((("home", "Shop"), ("bell", "Reminders"), ("person", "Account"))):
            tab = Area(index * WIDTH / 3, bar.y, WIDTH / 3, 68)
            with canvas.group("FrameLayout", tab, title.lower(), "clickable" + " selected" * (index == 0)):
                canvas.paint_glyph(glyph, tab._replace(height=44), INK)
                ui.text(canvas, title, Area(tab.x + 20, tab.y + 42, tab.width - 40, 18), 12, INK, 500, "middle")


def product(canvas: Canvas) -> None:
    ui.toolbar(canvas, "Monstera", ("back", "", ""), ("share", "action_share", ""), ("more", "", ""))  # all nameless
    photo = Area(MARGIN, 104, CONTENT, 340)
    canvas.node("ImageView", photo, "photo", "clickable", "IMG_2041.jpg")  # a file name for a label
    paint_plant(canvas, MONSTERA, photo, 24)
    ui.text(canvas, MONSTERA.price, Area(MARGIN, 464, 200, 40), 30, weight=500, name="price")
    ui.icon_button(canvas, "heart", RIGHT - 24, 484, "favourite", fill=CARD)  # nameless
    about = "Happy in bright shade, and forgiving if you\nforget a watering. Comes in a clay pot."
    ui.text(canvas, about, Area(MARGIN, 516, CONTENT, 48), colour=MUTED, name="about")
    ui.text(canvas, "Only 3 left in stock", Area(MARGIN, 572, 200, 22), 14, "#e0a95c", name="stock")  # low contrast
    canvas.paint_box(Area(MARGIN, 612, CONTENT, 84), CARD, 20)
    with canvas.group("LinearLayout", Area(MARGIN, 612, CONTENT, 84), "guide"):
        ui.icon_button(canvas, "play", 58, 654, "guide_button", size=56, fill=GREEN, colour=WHITE)  # nameless
        ui.text(canvas, "Care guide", Area(100, 631, 200, 24), weight=500)
        ui.text(canvas, "Listen in 4 minutes", Area(100, 655, 200, 22), 14, MUTED)
    with canvas.group("LinearLayout", Area(MARGIN, 720, CONTENT, 56), "quantity"):
        ui.text(canvas, "Quantity", Area(MARGIN, 736, 120, 24), weight=500)
        ui.icon_button(canvas, "minus", RIGHT - 108, 748, "fewer", size=32, fill=MINT)  # nameless and too small
        ui.text(canvas, "1", Area(RIGHT - 82, 736, 40, 24), 18, weight=500, anchor="middle", name="count")
        ui.icon_button(canvas, "plus", RIGHT - 16, 748, "extra", size=32, fill=MINT)  # nameless and too small
    ui.button(canvas, "Add to basket", 812, "add_to_basket")


def budget(canvas: Canvas) -> None:
    ui.toolbar(canvas, "Allotment budget", UP, ("edit", "action_edit", ""))  # nameless
    canvas.paint_box(Area(MARGIN, 104, CONTENT, 148), GREEN, 20)
    ui.text(canvas, "Spent this season", Area(36, 122, 240, 22), 15, WHITE)
    ui.text(canvas, "£182.40", Area(36, 148, 240, 48), 40, WHITE, 500, name="total")
    canvas.paint_box(Area(36, 218, CONTENT - 40, 10), "#4d8463", 5)
    canvas.paint_box(Area(36, 218, (CONTENT - 40) * 0.73, 10), MINT, 5)
    costs = (
        ("Rent", "1 March", "£85.00", "#dcebd9"),
        ("Compost", "9 March", "£32.50", "#f6e7d3"),
        ("Seed potatoes", "14 March", "£12.90", "#dde7f2"),
        ("Watering can", "2 April", "£18.00", "#f3dfdf"),
        ("Netting", "6 April", "£34.00", "#e8e2f1"),
    )
    with canvas.group(LIST, Area(0, 268, WIDTH, 520), "costs"):
        for index, (title, date, amount, tint) in enumerate(costs):
            y = 272 + index * 84
            with canvas.group("LinearLayout", Area(0, y, WIDTH, 84), "cost", "clickable"):
                canvas.paint_box(Area(MARGIN, y + 18, 48, 48), tint, 24)
                canvas.paint_text(title[0], Area(MARGIN, y + 18, 48, 48), 20, INK, 500, "middle")
                ui.text(canvas, title, Area(80, y + 19, 160, 24), weight=500, name="name")
                ui.text(canvas, date, Area(80, y + 43, 160, 22), 14, MUTED, name="date")
                ui.text(canvas, amount, Area(RIGHT - 132, y + 30, 80, 24), weight=500, anchor="end", name="amount")
                ui.icon_button(canvas, "delete", RIGHT - 20, y + 42, "remove", colour=MUTED)  # nameless, on every row
            ui.divider(canvas, y + 83)
    ui.icon_button(canvas, "plus", RIGHT - 32, HEIGHT - 76, "fab", size=60, fill=GREEN, colour=WHITE)  # nameless


def care_guide(canvas: Canvas) -> None:
    ui.toolbar(canvas, "Care guide", UP, ("share", "action_share", "Share"), ("settings", "action_settings", ""))
    paint_plant(canvas, RUBBER_PLANT, Area(MARGIN + 16, 124, CONTENT - 32, 380), 28)
    ui.text(canvas, "Repotting without fuss", Area(32, 534, 290, 34), 24, weight=500, name="episode")
    ui.text(canvas, "Episode 3 of 8", Area(32, 570, 280, 24), colour=MUTED)
    ui.icon_button(canvas, "heart", RIGHT - 32, 564, "favourite", "ic_fav_24dp")  # a drawable's name for a label
    track = Area(32, 616, CONTENT - 32, 48)
    canvas.node("SeekBar", track, "position", "focusable", "Position")
    canvas.paint_box(track.around_centre(track.width, 6), MINT, 3)
    canvas.paint_box(Area(32, 637, 128, 6), GREEN, 3)
    canvas.paint_box(Area(151, 631, 18, 18), GREEN, 9)
    ui.text(canvas, "1:28", Area(32, 664, 60, 20), 13, MUTED, name="elapsed")
    ui.text(canvas, "4:00", Area(RIGHT - 76, 664, 60, 20), 13, MUTED, anchor="end", name="length")
    with canvas.group("LinearLayout", Area(MARGIN, 716, CONTENT, 96), "controls"):  # all nameless
        ui.icon_button(canvas, "previous", WIDTH / 2 - 100, 764, "left_button", size=64)
        ui.icon_button(canvas, "play", WIDTH / 2, 764, "main_button", size=88, fill=GREEN, colour=WHITE)
        ui.icon_button(canvas, "next", WIDTH / 2 + 100, 764, "right_button", size=64)


def settings(canvas: Canvas) -> None:
    ui.toolbar(canvas, "Settings", UP, ("info", "about", ""))  # nameless
    sections = {
        "Reminders": (
            ("Watering reminders", "A nudge when the soil should be dry", True),
            ("Frost warnings", "The evening before a cold night", True),
            ("Offers by email", "No more than one a month", False),
        ),
        "Display": (
            ("Dark theme", "Easier on the eyes at night", False),
            ("Latin names", "Shown under each plant", True),
        ),
    }
    y = 112.0
    for heading, rows in sections.items():
        ui.text(canvas, heading, Area(MARGIN, y, 200, 24), 14, GREEN, 500)
        y += 32
        for title, summary, on in rows:
            with canvas.group("LinearLayout", Area(0, y, WIDTH, 80)):
                ui.text(canvas, title, Area(MARGIN, y + 16, 290, 24), 17, name="name")
                ui.text(canvas, summary, Area(MARGIN, y + 42, 290, 22), 14, MUTED, name="summary")
                ui.switch(canvas, y + 40, "toggle", on)  # nameless, beside its text
            y += 80
        ui.divider(canvas, y + 8)
        y += 32
    ui.button(canvas, "Sign out", y + 16, "sign_out", MINT, INK)
    ui.text(canvas, "Fernway 2.4.1", Area(MARGIN, 836, CONTENT, 20), 13, FAINT, anchor="middle")  # low contrast


SCREENS = (shop, product, care_guide, budget, settings, sign_in)
