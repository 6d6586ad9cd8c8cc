"""Checks GridMap scenes against Godot 4."""

import json
import math
import os
import re
import shutil
from pathlib import Path
from typing import TypedDict

from programs import HERE, expect, gridwright, run

SAMPLE_MESHES = 15


class Cell(TypedDict):
    node: str
    at: list[int]
    item: str
    orientation: int
    pose: list[float]


def ask(project: Path, question: str, *arguments: str | Path) -> str:
    """The JSON that a function of gridmap.gd answers with."""
    shutil.copy(HERE / "gridmap.gd", project)
    godot = [os.environ["GODOT"], "--headless", "--path", str(project), "--script", "gridmap.gd"]
    return run(*godot, "--", question, *arguments).split("ANSWER ")[1].split("\n")[0]


def cells_in(project: Path, scene: Path) -> list[Cell]:
    cells: list[Cell] = json.loads(ask(project, "cells", f"res://{scene.relative_to(project).as_posix()}"))
    return cells


def contents(cells: list[Cell]) -> set[tuple[str, tuple[int, ...], str, int]]:
    return {(cell["node"], tuple(cell["at"]), cell["item"], cell["orientation"]) for cell in cells}


def matrix_of(translation: list[float], rotation: list[float], scale: list[float]) -> list[float]:
    x, y, z, w = rotation
    axes = [
        (1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
        (2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
        (2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    ]
    return [number * factor for axis, factor in zip(axes, scale) for number in axis] + translation


def check_poses(scene: Path, cells: list[Cell], layout: Path) -> None:
    gridwright("export", scene, "-o", layout)
    pieces = json.loads(layout.read_text(encoding="utf-8"))["pieces"]
    ours = [matrix_of(piece["translation"], piece["rotation"], piece["scale"]) for piece in pieces]
    worst = max((min(math.dist(cell["pose"], pose) for pose in ours) for cell in cells), default=0.0)
    expect(len(ours) == len(cells) and worst < 0.001, f"{len(cells)} poses are Godot's, within {worst:.5f}")


def without_cells(scene: Path) -> bytes:
    return re.sub(rb'"cells": PackedInt32Array\([^)]*\)', b"", scene.read_bytes())


def check_scene(original: Path, folder: Path) -> None:
    """It comes back byte for byte, and Godot sees exactly the edit that is made."""
    home = next(parent for parent in original.parents if (parent / "project.godot").is_file())
    project = Path(shutil.copytree(home, folder / "game", copy_function=shutil.copyfile))
    # The corpus may be read-only, and copied folders keep their mode.
    for inner, _, _ in os.walk(project):
        Path(inner).chmod(0o755)
    scene = project / original.relative_to(home)
    gridwright("import", scene, folder / "imported")
    level = next((folder / "imported/levels").glob("*.level.ron"))
    gridwright("export", level, "-o", folder / "same.tscn")
    expect((folder / "same.tscn").read_bytes() == original.read_bytes(), f"{original} comes back byte for byte")

    run(os.environ["GODOT"], "--headless", "--path", project, "--import")
    before = cells_in(project, scene)
    check_poses(scene, before, folder / "layout.json")
    gone = before[0]
    node, item, (x, y, z) = gone["node"], gone["item"], gone["at"]
    script = f"""[
        Clear(shape: Rect, from: ({x}, {z}), to: ({x}, {z}), storey: {y}, layer: "{node}"),
        Place(piece: "{item}", at: Cell(-300, 200), storey: -7, yaw: 90, layer: "{node}"),
    ]"""
    (folder / "edit.ron").write_text(script, encoding="utf-8")
    gridwright("apply", level, folder / "edit.ron")
    edited = scene.with_name("edited.tscn")
    gridwright("export", level, "-o", edited)
    wanted = contents(before[1:]) | {(node, (-300, -7, 200), item, 16)}
    expect(contents(cells_in(project, edited)) == wanted, "Godot sees one cell removed and one added")
    expect(without_cells(edited) == without_cells(original), "nothing else in the scene has changed")


def check_samples(project: Path) -> None:
    """Scenes that Godot writes: every orientation under transformed nodes, and every kind of mesh."""
    project.mkdir(parents=True)
    (project / "project.godot").write_text("config_version=5\n", encoding="utf-8")
    scene = project / "orientations.tscn"
    ask(project, "write_orientations", "res://orientations.tscn")
    cells = cells_in(project, scene)
    expect(len({cell["orientation"] for cell in cells}) == 24, "Godot has written all 24 orientations")
    check_poses(scene, cells, project / "layout.json")

    ask(project, "write_meshes", "res://meshes.tscn")
    gridwright("export", project / "meshes.tscn", "-o", project / "meshes.glb")
    pairs = json.loads(ask(project, "compare_meshes", "res://meshes.tscn", project / "meshes.glb"))
    expect(len(pairs) == SAMPLE_MESHES, f"{len(pairs)} meshes are exported")
    for name, theirs, ours in pairs:
        is_alike = math.dist(theirs[:6], ours[:6]) < 0.02 and math.isclose(theirs[6], ours[6], rel_tol=0.04)
        expect(is_alike, f"{name} has Godot's bounds and volume {'' if is_alike else (theirs, ours)}")


def godot_4_scenes() -> list[Path]:
    folders = [Path(folder) for folder in os.environ.get("MAPS", "").split(":") if folder]
    scenes = sorted(scene.resolve() for folder in folders for scene in folder.rglob("*.tscn"))
    header = re.compile(rb"\[gd_scene[^\]]*format=[34]")
    return [scene for scene in scenes if header.match(text := scene.read_bytes()) and b'type="GridMap"' in text]


def check_gridmap(folder: Path) -> None:
    check_samples(folder / "samples")
    for number, scene in enumerate(godot_4_scenes()):
        check_scene(scene, folder / f"scene{number}")
