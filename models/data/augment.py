"""Varies an example, so that the model leans on no one kind of evidence."""

from random import Random

from a11y_assist.inference.features import Chunk
from a11y_assist.inference.inputs import ID_WORDS, NO_CROP, NOT_IN_TREE, Node, Trait
from a11y_assist.language.words import id_words
from models.data.examples import Example, Target
from models.data.sampler import Sampler
from models.recipe import Recipe

_MOST_TOKENS = 64
_MOST_NODES = 48
_KEEPS_ITS_PICTURE = {"checkbox", "radio", "switch", "text", "picture", "unclear", "avatar", "logo"}
_SUBJECT, _INSIDE_STOP = Trait.SUBJECT.value, Trait.INSIDE_STOP.value


def redraw(example: Example, sampler: Sampler, random: Random) -> Example:
    """Gives some of a real screen's icons a new drawing, or swaps them for others: many glyphs in real surroundings."""
    nodes, targets = list(example.nodes), dict(example.targets)
    for index, target in example.targets.items():
        probability, node = random.random(), nodes[index]
        if target.icon in _KEEPS_ITS_PICTURE or node.crop == NO_CROP or probability > 0.6:
            continue
        if probability < 0.3:
            icon = sampler.any_icon(random)
            if icon.target.icon.startswith(("arrow", "close")):  # what these mean depends on where they are
                continue
            nodes[index] = node._replace(crop=icon.crop, id_words=id_words(icon.resource_id)[-ID_WORDS:])
            targets[index] = icon.target
        elif alike := [c for c in sampler.concepts if c.icon == target.icon and c.labels[0] in target.labels]:
            crop = sampler.drawing(random.choice(alike), random)
            nodes[index] = node if crop == sampler.blank else node._replace(crop=crop)
    return Example(example.app, nodes, targets)


def thin_out(example: Example, recipe: Recipe, random: Random) -> tuple[Chunk, dict[int, Target]]:
    """Returns a run of the example's nodes, with ids, pictures, OCR or the whole tree sometimes dropped."""
    anchor = random.choice(list(example.targets) or range(len(example.nodes)))
    start = max(
        0, min(anchor - random.randrange(_MOST_NODES // 4, 3 * _MOST_NODES // 4), len(example.nodes) - _MOST_NODES)
    )
    no_ids, no_pictures, no_ocr, no_tree, inner_pictures = (
        random.random() < share for share in (recipe.id_dropping, 0.04, 0.2, 0.05, 0.3)
    )
    nodes, room = [], _MOST_TOKENS - 4  # CLS and three SEPs
    for node in example.nodes[start : start + _MOST_NODES]:
        if no_ids and node.id_words:
            node = node._replace(id_words=())
        if node.ocr and (no_ocr or (not node.traits & _SUBJECT and random.random() < 0.5)):
            node = node._replace(ocr="")
        if node.traits & _INSIDE_STOP and not inner_pictures and node.crop != NO_CROP:
            node = node._replace(crop=NO_CROP, traits=node.traits & ~_SUBJECT)
        if recipe.pixels_only or no_tree:
            node = pixels_of(node)
        elif no_pictures:
            node = node._replace(crop=NO_CROP)
        room -= (node.crop != NO_CROP) + bool(node.ocr) + (node.widget != NOT_IN_TREE)
        if room < 0:
            break
        nodes.append(node)
    no_ids = no_ids or no_tree or recipe.pixels_only
    targets = {index - start: target for index, target in example.targets.items() if not (no_ids and target.by_id)}
    return Chunk(nodes, range(len(nodes))), targets


def pixels_of(node: Node) -> Node:
    """Returns what a screenshot alone tells of a node."""
    return Node(node.box, widget=NOT_IN_TREE, traits=node.traits & _SUBJECT, ocr=node.ocr, crop=node.crop)
