"""Icons as SVG on a 24-unit grid. Shapes are stroked unless marked solid."""


def _stroked(path: str) -> str:
    return f'<path d="{path}"/>'


def _solid(path: str) -> str:
    return f'<path d="{path}" fill="currentColor" stroke="none"/>'


def _ring(x: float, y: float, radius: float) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}"/>'


def _dot(x: float, y: float, radius: float) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="currentColor" stroke="none"/>'


_TEETH = "".join(
    f'<path d="M9.2 6.5 9.9 2H14.1L14.8 6.5Z" fill="currentColor" stroke="none" transform="rotate({angle} 12 12)"/>'
    for angle in range(0, 360, 60)
)

GLYPHS = {
    "back": _stroked("M20 12H5.5M12.5 4.7 5.2 12l7.3 7.3"),
    "bell": _stroked("M4 18H20M7 18V11a5 5.5 0 0 1 10 0V18M12 2.6V5") + _solid("M10 20h4a2 2 0 0 1-4 0"),
    "cart": _stroked("M1.5 3H3.8L8 12H15.6L19.8 5H5M8 12 6.2 16H19") + _dot(7.2, 20, 2) + _dot(17, 20, 2),
    "close": _stroked("M5.7 5.7 18.3 18.3M18.3 5.7 5.7 18.3"),
    "delete": _stroked("M4 5H20M6 5V19q0 1 1 1H17q1 0 1-1V5M10 8V17M14 8V17M9 4H15"),
    "edit": _solid("M3 21V17.2L14 6.2 17.8 10 6.8 21ZM15.1 5.1 17.2 3q.5-.4 1 0L21 5.8q.4.5 0 1L18.9 8.9Z"),
    "eye": _stroked("M2 12Q5.2 5.5 12 5.5T22 12Q18.8 18.5 12 18.5T2 12Z") + _ring(12, 12, 3.2),
    "heart": _stroked("M12 20C6 14.8 3 12 3 8.5A4.7 4.7 0 0 1 12 6.6 4.7 4.7 0 0 1 21 8.5C21 12 18 14.8 12 20Z"),
    "home": _solid("M4 21V9.2L12 3l8 6.2V21H14.2V14H9.8v7Z"),
    "info": _ring(12, 12, 9) + _stroked("M12 11v6") + _dot(12, 7.9, 1.2),
    "menu": _stroked("M3 7H21M3 12H21M3 17H21"),
    "minus": _stroked("M5 12H19"),
    "more": _dot(12, 6, 2) + _dot(12, 12, 2) + _dot(12, 18, 2),
    "next": _solid("M6 6 14.8 12 6 18ZM16 6h2.2V18H16Z"),
    "person": _dot(12, 8, 4) + _solid("M4 20V18C4 15.4 8.6 13.8 12 13.8S20 15.4 20 18v2Z"),
    "play": _solid("M8 5 19 12 8 19Z"),
    "plus": _stroked("M5 12H19M12 5V19"),
    "previous": _solid("M18 6 9.2 12 18 18ZM8 6H5.8V18H8Z"),
    "search": _ring(9.6, 9.6, 5.6) + _stroked("M13.6 13.6 20 20"),
    "settings": '<circle cx="12" cy="12" r="5.5" stroke-width="4"/>' + _TEETH,
    "share": _stroked("M18 5 6 12 18 19") + _dot(18, 5, 3) + _dot(6, 12, 3) + _dot(18, 19, 3),
    "tick": _stroked("M5.5 12.3 10 16.7 18.5 8"),
    "wifi": _solid("M12 20 1.5 7.5a16 16 0 0 1 21 0Z"),
    "battery": _solid("M7.5 5.5H10V3.5h4v2h2.5V21h-9Z"),
}
