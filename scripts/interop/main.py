"""The checks of scripts/test-interop. Arguments choose among: samples, corpus, poses, work, tiles, tiled, gridmap."""

import itertools
import json
import math
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from gridmap import check_gridmap
from programs import Game, expect, gridwright, validate
from tiled import check_tiled

Point = tuple[float, float, float]
LEVEL = "levels/main.level.ron"


def apply(project: Path, commands: str) -> None:
    (project / "script.ron").write_text(f"[{commands}]", encoding="utf-8")
    gridwright("apply", project / LEVEL, project / "script.ron")


def project_with(folder: Path, kit: str) -> Path:
    gridwright("new", folder / "project", "--empty")
    (folder / "project/kits/kit.ron").write_text(f"[{kit}]", encoding="utf-8")
    return folder / "project"


def check_level(level: Path, folder: Path) -> Game:
    """It passes the validator, loads in Godot, and looks the same there."""
    game = Game(folder / "game")
    for option in ["--instancing", "--merge"]:
        gridwright("export", level, "-o", folder / f"{folder.name}{option[1:]}.glb", option)
        validate(folder / f"{folder.name}{option[1:]}.glb")
    for extension in ["glb", "tscn", "json"]:
        gridwright("export", level, "-o", game.folder / f"main.{extension}")
    validate(game.folder / "main.glb")
    game.import_files()
    game.run("--headless", "--editor", "res://main_game.tscn", "--quit-after", "60")
    expect("Up to date" in gridwright("export", level, "-o", game.folder / "main.tscn", "--check"), "Godot's editor leaves it as it is")

    points = [piece["translation"] for piece in json.loads((game.folder / "main.json").read_text())["pieces"]]
    expect(len(json.loads(game.ask("pieces", "res://main_game.tscn"))) == len(points), f"Godot has {len(points)} pieces")
    low, high = ([pick(point[axis] for point in points) for axis in range(3)] for pick in (min, max))
    middle, size = [(a + b) / 2 for a, b in zip(low, high)], math.dist(low, high) + 4
    target, eye = (",".join(str(at + size * by) for at, by in zip(middle, way)) for way in [(0, 0, 0), (0.3, 0.7, 0.7)])
    camera = ["--eye", eye, "--target", target, "--fov", "40", "--quality", "low"]
    ours, backdrop = folder / "ours.png", folder / "backdrop.png"
    gridwright("render", level, "-o", ours, *camera)
    gridwright("render", level, "-o", backdrop, "--storey", "-1000", *camera)
    for scene in ["main_game.tscn", "main.glb"]:
        shot = folder / f"godot-{scene}.png"
        same, mirrored = json.loads(game.ask("compare", f"res://{scene}", eye, target, str(ours), str(backdrop), str(shot)))
        expect(same < min(0.02, mirrored / 5), f"{folder.name}: {scene} differs in {same:.2%} of pixels (mirrored, {mirrored:.2%})")

    barriers = json.loads(game.ask("barriers", "res://main.tscn", "res://main.json"))
    doors = [it for it in barriers if it["role"] == "Door"]
    walls = [it for it in barriers if it["role"] == "Wall" and it["stops"]]
    is_open = not any(door["stops"] for door in doors) and (bool(walls) or not barriers)
    expect(is_open, f"a ball passes {len(doors)} doors, and {len(walls)} walls stop it")
    return game


def samples(folder: Path) -> None:
    for name in ["village", "station"]:
        gridwright("new", folder / name / "project", "--sample", name)
        check_level(folder / name / "project" / LEVEL, folder / name)


def corpus(folder: Path) -> None:
    for source in map(Path, filter(None, os.environ.get("CORPUS", "").split(":"))):
        project = shutil.copytree(source, folder / source.name / "project")
        for level in sorted(project.glob("levels/*.level.ron")):
            check_level(level, folder / source.name / level.name.split(".")[0])


def turned(point: Point, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (point[0] * cos + point[2] * sin, point[1], point[2] * cos - point[0] * sin)


def cross(a: list[float], b: list[float]) -> list[float]:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def transformed(point: Point, by: dict[str, list[float]]) -> Point:
    scaled, axis, w = [a * b for a, b in zip(point, by["scale"])], by["rotation"][:3], by["rotation"][3]
    once = cross(axis, scaled)
    x, y, z = (p + 2 * (w * a + b) + t for p, a, b, t in zip(scaled, once, cross(axis, once), by["translation"]))
    return (x, y, z)


def poses(folder: Path) -> None:
    """An asymmetric model at every yaw and flip, against places worked out here from docs/definitions.md."""
    model = 'model: File(path: "spike.obj", yaw: 90, offset: (0.1, 0, 0.2), scale: 2)'
    project = project_with(folder, f'Piece(id: "cell", mount: Cell(), {model}), Piece(id: "free", mount: Free(), {model})')
    corners: list[Point] = [(0, 0, 0), (0.6, 0, 0), (0, 0.5, 0), (0, 0, 0.3)]
    faces = "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
    (project / "kits/spike.obj").write_text("".join(f"v {x} {y} {z}\n" for x, y, z in corners) + faces)
    in_piece = [(2 * x + 0.1, 2 * y, 2 * z + 0.2) for x, y, z in (turned(corner, 90) for corner in corners)]
    expected: dict[str, list[Point]] = {}
    for index, (yaw, flip_x, flip_y) in enumerate(itertools.product([0, 90, 180, 270, 37], [False, True], [False, True])):
        column, row = index // 4 * 3, index % 4 * 3
        slot = f'"free", at: Free({column + 0.5}, 0, {row + 0.5})' if yaw % 90 else f'"cell", at: Cell({column}, {row})'
        apply(project, f'Place(piece: {slot}, name: "p{index}", yaw: {yaw}, ' + f"flip_x: {flip_x}, flip_y: {flip_y})".lower())
        placed = [turned((-x if flip_x else x, 1 - y if flip_y else y, z), yaw) for x, y, z in in_piece]
        expected[f"p{index}"] = [(x + column + 0.5, y, z + row + 0.5) for x, y, z in placed]

    game = check_level(project / LEVEL, folder)
    for scene in ["main.tscn", "main.glb"]:
        found = json.loads(game.ask("vertices", f"res://{scene}"))
        gap = max(min(math.dist(a, b) for b in found[name]) for name, points in expected.items() for a in points)
        expect(gap < 0.001, f"in Godot, {scene} has all {len(expected)} poses within {gap:.5f} m")
    importers: dict[str, Callable[[Point], Point]] = {
        "godot": lambda p: p,
        "bevy": lambda p: p,
        "unity": lambda p: (-p[0], p[1], p[2]),
        "unreal": lambda p: (100 * p[0], 100 * p[2], 100 * p[1]),
    }
    for preset, imported in importers.items():
        gridwright("export", project / LEVEL, "-o", folder / "preset.json", "--axes", preset)
        layout = json.loads((folder / "preset.json").read_text())
        models = {definition["id"]: definition["models"][0] for definition in layout["definitions"]}
        gap = max(
            math.dist(transformed(transformed(imported(corner), models[piece["piece"]]), piece), imported(point))
            for piece in layout["pieces"]
            for corner, point in zip(corners, expected[piece["name"]])
        )
        expect(gap < 0.001 * layout["units_per_metre"], f"the {preset} preset has all poses within {gap:.5f} units")


def work(folder: Path) -> None:
    """Work done in Godot survives, prefabs are instanced, and awkward text stays text."""
    odd = 'a "b"]\n[node name="x"] \\ é/%;'
    fields = f'{{"say": Text({json.dumps(odd, ensure_ascii=False)}), "to": Link, "two words": Int(2), "tint": Color("#f00")}}'
    project = project_with(
        folder,
        f'Piece(id: "chest", mount: Cell(), fields: {fields}),'
        'Piece(id: "lamp", mount: Cell(), prefab: {"godot": "res://lamp.tscn"})',
    )
    game = Game(folder / "game")
    (game.folder / "lamp.tscn").write_text('[gd_scene format=3]\n[node name="Lamp" type="OmniLight3D"]\n')
    (game.folder / "loot.gd").write_text("extends Node3D\n")
    name = 'the "lamp": 1/2.é'
    apply(
        project,
        f'Place(piece: "lamp", at: Cell(3, 0), name: {json.dumps(name, ensure_ascii=False)}),'
        f'Place(piece: "chest", at: Cell(0, 0), name: "loot", fields: {{"to": Link({json.dumps(name, ensure_ascii=False)})}})',
    )
    gridwright("export", project / LEVEL, "-o", game.folder / "main.tscn")
    expect(game.ask("attach", "res://main_game.tscn", "Pieces/loot", "res://loot.gd") == "0", "Godot saves the team's scene")
    apply(project, 'Move(target: "loot", to: Cell(5, 5), storey: 2), Place(piece: "chest", at: Cell(-1, -1))')
    gridwright("export", project / LEVEL, "-o", game.folder / "main.tscn")
    pieces = json.loads(game.ask("pieces", "res://main_game.tscn"))
    loot = pieces["loot"]
    expect((loot["script"], loot["x"], loot["y"], len(pieces)) == ("res://loot.gd", 5.5, 2, 3), "a script survives an edit")
    expect((loot["say"], loot["gridwright"]["fields"]) == (odd, {"two words": 2}), "fields arrive as they were typed")
    lamp = pieces[loot["to"]]
    expect((lamp["scene"], lamp["gridwright"]["name"]) == ("res://lamp.tscn", name), "a link leads to a prefab's instance")


def tiles(folder: Path) -> None:
    """Godot has the tiles that were resolved, and their terrain bits agree with their neighbours'."""
    project, game = folder / "project", Game(folder / "game")
    gridwright("new", project)
    kit = project / "kits/terrain/field.ron"
    kit.write_text(kit.read_text().replace("matching: Corners,", "matching: Corners, turn: true, flip: true,"))
    apply(project, 'Paint(terrain: "field", from: (-6, -3), via: [(4, 2)], to: (-2, 7), size: 2)')
    gridwright("export", project / LEVEL, "-o", game.folder / "main.tscn", "--tile-maps")
    gridwright("export", project / LEVEL, "-o", folder / "main.json")
    game.import_files()
    found: list[list[int]] = json.loads(game.ask("tiles", "res://main.tscn"))
    runs = json.loads((folder / "main.json").read_text())["tiles"]
    resolved = [[run["at"][0] + step, run["at"][1], *run["tile"]] for run in runs for step in range(run["length"])]
    expect(bool(found) and sorted(cell[:4] for cell in found) == sorted(resolved), f"Godot has all {len(resolved)} tiles")
    ways = [(0, 0), (1, 0), (1, 1), (0, 1)]
    bits = {(cell[0] + x, cell[1] + y, bit) for cell in found for (x, y), bit in zip(ways, cell[4:])}
    expect(len(bits) == len({bit[:2] for bit in bits}) and {bit[2] for bit in bits} == {-1, 0}, "their terrain bits meet")


def main() -> None:
    checks = {check.__name__.removeprefix("check_"): check for check in [samples, corpus, poses, work, tiles, check_tiled, check_gridmap]}
    if unknown := set(sys.argv[1:]) - checks.keys():
        raise SystemExit(f"There is no check {', '.join(sorted(unknown))}; choose among {', '.join(checks)}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or checks:
            checks[name](Path(os.environ.get("KEEP", scratch)).absolute() / name)


if __name__ == "__main__":
    main()
