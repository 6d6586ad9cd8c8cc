"""Runs Gridwright, Godot and the validator."""

import json
import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def expect(holds: bool, claim: str) -> None:
    print("ok  " if holds else "FAIL", claim, flush=True)
    if not holds:
        raise SystemExit(1)


def run(*command: str | Path) -> str:
    ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300, check=False)
    if ran.returncode != 0:
        raise SystemExit(f"{command} failed:\n{ran.stdout}")
    return ran.stdout


def gridwright(*arguments: str | Path) -> str:
    return run(os.environ["GRIDWRIGHT"], *arguments)


def validate(glb: Path) -> None:
    issues = json.loads(run("node", HERE / "validate.mts", glb))
    faults = [message for message in issues["messages"] if message["severity"] < 2]
    expect(not faults, f"{glb.name} has no errors or warnings in the validator {faults[:3] or ''}")


class Game:
    """A Godot project. Any error that Godot prints fails the check."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True)
        (folder / "project.godot").write_text('config_version=5\n[rendering]\nrenderer/rendering_method="forward_plus"\n')
        shutil.copy(HERE / "probe.gd", folder)

    def run(self, *arguments: str) -> str:
        output = run(os.environ["GODOT"], "--audio-driver", "Dummy", "--path", self.folder, *arguments)
        if "ERROR" in output:
            raise SystemExit(f"Godot reported an error:\n{output}")
        return output

    def import_files(self) -> None:
        self.run("--headless", "--import")

    def ask(self, question: str, *arguments: str) -> str:
        """The JSON that a function of probe.gd answers with."""
        display = [] if question == "compare" else ["--headless"]
        output = self.run(*display, "--script", "probe.gd", "--", question, *arguments)
        return output.split("ANSWER ")[1].split("\n")[0]
