"""Finds the views that an ad or map SDK puts in an app, which the app's team cannot change."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from a11y_assist.language.words import id_words
from a11y_assist.screen import Element, Widget

# A native ad's layout is the app's own, and so is left out.
_SDK_CLASS = re.compile(
    r"(com\.google\.android\.gms\.(ads|maps)|com\.(mopub|applovin|inmobi|facebook\.ads|unity3d\.(ads|services))"
    r"|com\.(mapbox|amap\.api|baidu\.mapapi)|org\.(maplibre|osmdroid))\.(?!.*Native)"
)
# The parts of Google's ads, of other networks' ads, and of Mapbox's and MapLibre's maps.
_SDK_ID = re.compile(
    r"(mys-wrapper|abgc|ad_unit|google_image_div|aswift_\d.*|google_ads_i?frame.*|div-gpt-ad.*)"
    r"|.*:id/((applovin|mbridge|mopub)_(?!native).*|attributionView)"
)
_AD_WORDS = {"ad", "ads", "adview", "admob", "advert", "advertisement", "adsense", "mopub", "dfp"}
_SLOT_WORDS = {"banner", "bottom", "container", "fl", "frame", "holder", "layout", "ll", "parent", "publisher", "rl"}
_SLOT_WORDS |= {"google", "linear", "m", "main", "slot", "top", "unit", "view", "widget", "wrapper"}
_NEARBY_NODES = 12
_LONGEST_MAP_NAME = 24


def embedded_elements(elements: Sequence[Element]) -> set[Element]:
    """Returns those of the elements, given parents first, that belong to an SDK."""
    embedded: set[Element] = set()
    for element in elements:
        if element not in embedded and (root := _sdk_root(element)):
            embedded.update(root.walk())
    return embedded


def _sdk_root(element: Element) -> Element | None:
    if element.description and _is_google_map(element):
        return element.parent  # which holds the map's buttons too
    if _is_named_by_sdk(element.class_name, element.resource_id):
        while (parent := element.parent) and parent.box == element.box and len(parent.children) == 1 and parent.parent:
            element = parent
        return element
    if element.children and _names_ad_slot(element.resource_id):
        inner = islice(element.walk(), _NEARBY_NODES)
        return element if any(it.widget is Widget.WEB and 2 * it.box.area > element.box.area for it in inner) else None
    return None


@lru_cache(maxsize=4096)
def _is_named_by_sdk(class_name: str, resource_id: str) -> bool:
    return bool(_SDK_CLASS.match(class_name[:200]) or _SDK_ID.fullmatch(resource_id[:200]))


@lru_cache(maxsize=4096)
def _names_ad_slot(resource_id: str) -> bool:
    words = set(id_words(resource_id))
    return bool(words & _AD_WORDS) and words <= _AD_WORDS | _SLOT_WORDS


def _is_google_map(element: Element) -> bool:
    """Tells the view that the Maps SDK describes as "Google Map", or the same in the device's language."""
    name, parent = element.description, element.parent
    if "Google" not in name or len(name) > _LONGEST_MAP_NAME or element.widget not in (Widget.VIEW, Widget.SURFACE):
        return False
    held = (
        parent is not None
        and parent.class_name.endswith("FrameLayout")
        and not parent.resource_id
        and parent.box == element.box
    )
    return held and element.box.width < 5 * element.box.height  # a sign-in button is lower
