"""Every orthogonal map goes through `import` and `export`, and is judged by Tiled's own renderer."""

import json
import os
import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import Any, NamedTuple

from programs import expect, gridwright, run

Node = dict[str, Any]
Box = tuple[int, int, int, int]
NUMBERS = ["x", "y", "width", "height", "rotation", "gid"]
SHAPES = ["ellipse", "point", "capsule", "polygon", "polyline", "text"]
# Larger than any tile of the maps, with its offset, in cells.
REACH = 3


class Facts(NamedTuple):
    """What a map holds besides its pixels, the same in either syntax."""

    properties: dict[str, Node]
    objects: dict[str, Node]


def as_json(element: ElementTree.Element) -> Node:
    node: Node = {**element.attrib, **{child.tag: True for child in element if child.tag in SHAPES}}
    found = element.findall("properties/property")
    node["properties"] = [{"value": each.text or "", **each.attrib} for each in found]
    node["layers"] = [as_json(child) for child in element if child.tag in ("layer", "objectgroup", "imagelayer", "group")]
    node["objects"] = [as_json(child) for child in element.findall("object")]
    return node


def read(path: Path) -> Node:
    if path.suffix == ".tmx":
        return as_json(ElementTree.parse(path).getroot())
    loaded = json.loads(path.read_text(encoding="utf-8-sig"))
    return loaded if isinstance(loaded, dict) else {}


def properties_of(node: Node) -> Node:
    def value(kind: str, written: object) -> object:
        if kind in ("class", "list", "file"):
            return kind
        return float(str(written)) if kind in ("int", "float", "object") else str(written).lower()

    return {each["name"]: value(each.get("type", "string"), each["value"]) for each in node.get("properties", [])}


def facts(path: Path) -> Facts:
    found = Facts({}, {})

    def visit(layer: Node, name: str) -> None:
        found.properties[name] = properties_of(layer)
        for index, each in enumerate(layer.get("objects", [])):
            described: Node = {key: float(each.get(key, 0)) for key in NUMBERS}
            described |= {"name": each.get("name", ""), "class": each.get("type") or each.get("class", "")}
            described |= {"shape": [shape for shape in SHAPES if each.get(shape)], "properties": properties_of(each)}
            found.objects[f"{name} {each.get('id', index)}"] = described
        for child in layer.get("layers", []):
            visit(child, f"{name}/{child.get('name', '')}")

    visit(read(path), "")
    return found


def picture(path: Path, image: Path) -> bytes:
    run(os.environ["TMXRASTERIZER"], "--no-smoothing", path, image)
    return image.read_bytes()


def changed_box(before: bytes, after: bytes) -> Box | None:
    """Left, top, right and bottom of the pixels that differ between two PPM files."""
    _, size, _, old = before.split(b"\n", 3)
    if after.split(b"\n", 3)[1] != size:
        raise SystemExit("the edit changed the picture's size")
    new, row = after.split(b"\n", 3)[3], 3 * int(size.split()[0])
    rows = [y for y in range(len(old) // row) if old[y * row : (y + 1) * row] != new[y * row : (y + 1) * row]]
    columns = [x // 3 for y in rows for x in range(row) if old[y * row + x] != new[y * row + x]]
    return (min(columns), rows[0], max(columns), rows[-1]) if rows else None


def check_edit(source: Path, level: Path, folder: Path) -> bool:
    """Erases a tile of the highest layer that has any, or else moves an object. Tells whether a pixel changed."""
    text, edited = level.read_text(encoding="utf-8"), folder / f"edited{source.suffix}"
    shown = re.findall(r'^Layer\(id: ("[^"]*")(?!.*(?:hidden|locked): true)', text, re.MULTILINE)
    runs = [re.findall(rf"^Stamp\(({re.escape(layer)}), .*\), (-?\d+), (-?\d+), \d+\),$", text, re.MULTILINE) for layer in shown]
    highest = next((each for each in reversed(runs) if each), None)
    piece = re.search(r'^Free\("(?!image_).* id: ("\w{16}")', text, re.MULTILINE)
    if highest:
        layer, x, z = highest[len(highest) // 2]
        command = f"Erase(layer: {layer}, from: ({x}, {z}), to: ({x}, {z}))"
    elif piece:
        command = f"Transform(targets: [{piece[1]}], offset: (0.5, 0, 0))"
    else:
        return False
    (folder / "edit.ron").write_text(f"[{command}]", encoding="utf-8")
    gridwright("apply", level, folder / "edit.ron")
    gridwright("export", level, "-o", edited)
    old, new, root = facts(source), facts(edited), read(source)
    width, height = int(root["tilewidth"]), int(root["tileheight"])
    moved = [key for key in old.objects if old.objects[key] != new.objects.get(key)]
    is_rest_same = old.properties == new.properties and old.objects.keys() == new.objects.keys()
    if not highest:
        was, now = old.objects[moved[0]], new.objects[moved[0]]
        is_moved = abs(now["x"] - was["x"] - width / 2) < 0.02 and {**now, "x": was["x"]} == was
        expect(is_rest_same and len(moved) == 1 and is_moved, "  moving an object changes only its x")
        return False
    box = changed_box(picture(source, folder / "a.ppm"), picture(edited, folder / "b.ppm"))
    is_there = box is None or (box[2] - box[0] < REACH * width and box[3] - box[1] < REACH * height)
    # The picture of an infinite map starts wherever its tiles do.
    if box and root.get("infinite") not in (True, "1"):
        is_there &= abs(box[0] // width - int(x)) < REACH and abs(box[3] // height - int(z)) < REACH
    expect(is_rest_same and not moved and is_there, f"  erasing ({x}, {z}) changes only the pixels {box}")
    return box is not None


def check_map(source: Path, folder: Path) -> bool:
    gridwright("import", source, folder / "project")
    level = next((folder / "project/levels").iterdir())
    pixels = picture(source, folder / "source.png")
    for suffix in [".tmx", ".tmj"]:
        exported = folder / f"exported{suffix}"
        gridwright("export", level, "-o", exported)
        is_same = picture(exported, folder / "exported.png") == pixels and facts(exported) == facts(source)
        expect(is_same, f"{source.parent.name}/{source.name} as {suffix} has the same pixels, objects and properties")
    return check_edit(source, level, folder)


def check_tiled(folder: Path) -> None:
    if not os.environ.get("MAPS"):
        print("skip Tiled maps: MAPS names no folder")
        return
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    files = [path for top in os.environ["MAPS"].split(":") if top for path in sorted(Path(top).rglob("*"))]
    maps = [path for path in files if path.suffix in (".tmx", ".tmj", ".json")]
    maps = [path for path in maps if read(path).get("orientation") == "orthogonal"]
    seen = 0
    for index, source in enumerate(maps):
        (folder / str(index)).mkdir(parents=True)
        seen += check_map(source, folder / str(index))
    expect(seen > 0, f"{len(maps)} maps went there and back, and Tiled showed the edit in {seen}")
