"""Prints values.json: what independent implementations give for the inputs of the `layout-image` tests.

pip install apted==1.1.0 zss==1.2.0 opencv-python-headless==5.1.0.95
python generate.py > values.json
"""

# The packages are only installed to run this script, not to check it.
# mypy: disable-error-code="import-not-found,import-untyped"

import json
import random

import cv2
import numpy as np
import zss
from apted import APTED

Outline = list[tuple[int, str]]
Box = list[int]

rng = random.Random(1)


def random_outline(size: int) -> Outline:
    """The depth and label of each node, in pre-order."""
    outline = [(0, rng.choice("ABC"))]
    while len(outline) < size:
        outline.append((rng.randint(1, outline[-1][0] + 1), rng.choice("ABCD")))
    return outline


def edited(outline: Outline) -> Outline:
    """Drops a few nodes and relabels others."""
    result = outline[:1]
    for depth, label in outline[1:]:
        if rng.random() > 0.1:
            result.append((min(depth, result[-1][0] + 1), label if rng.random() > 0.1 else "E"))
    return result


class Node:
    """A tree as both packages read it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.children: list[Node] = []


def tree(outline: Outline) -> Node:
    path: list[Node] = []
    for depth, label in outline:
        path[depth:] = [Node(label)]
        if depth > 0:
            path[depth - 1].children.append(path[depth])
    return path[0]


def tree_case(a: Outline, b: Outline) -> dict[str, object]:
    distance = APTED(tree(a), tree(b)).compute_edit_distance()
    second = zss.simple_distance(tree(a), tree(b), lambda n: n.children, lambda n: n.name, lambda x, y: int(x != y))
    assert distance == second
    texts = ["\n".join(" " * depth + label for depth, label in outline) for outline in (a, b)]
    return {"outlines": texts, "distance": distance}


def random_box(width: int, height: int, largest: int) -> Box:
    """Left, top, right, bottom, red, green and blue."""
    left, top = rng.randrange(width), rng.randrange(height)
    right, bottom = min(width, left + rng.randint(1, largest)), min(height, top + rng.randint(1, largest))
    return [left, top, right, bottom, *(rng.randrange(256) for _ in range(3))]


def thumbnail(width: int, height: int, boxes: list[Box]) -> cv2.typing.MatLike:
    picture = np.full((height, width, 3), 255, np.uint8)
    for left, top, right, bottom, *colour in boxes:
        picture[top:bottom, left:right] = colour
    return cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (45, 90), interpolation=cv2.INTER_AREA)


def image_case(width: int, height: int, shared: int, largest: int) -> dict[str, object]:
    common = [random_box(width, height, width) for _ in range(shared)]
    pictures = [common + [random_box(width, height, largest) for _ in range(3)] for _ in range(2)]
    a, b = (thumbnail(width, height, boxes) for boxes in pictures)
    correlation = float(cv2.matchTemplate(a, b, cv2.TM_CCOEFF_NORMED)[0, 0])
    return {"width": width, "height": height, "pictures": pictures, "correlation": round(correlation, 6)}


def main() -> None:
    outlines = [random_outline(size) for size in (1, 2, 5, 9, 14, 20, 30, 45, 60, 90)]
    trees = [tree_case(a, b) for a in outlines for b in (edited(a), random_outline(rng.randint(1, 40)))]
    displays = [(360, 720), (411, 731), (720, 360), (1080, 1920)]
    images = [image_case(*display, *mix) for display in displays for mix in ((6, 40), (4, 300), (0, 400))]
    trees_text, images_text = (",\n".join(json.dumps(case) for case in cases) for cases in (trees, images))
    print(f'{{"opencv": "{cv2.__version__}",\n"trees": [\n{trees_text}],\n"images": [\n{images_text}]}}')


if __name__ == "__main__":
    main()
