"""Writes the licences of everything that is compiled into the program, fonts included, to the file named."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).resolve().parent.parent
LICENCE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
PREAMBLE = """Gridwright contains the Rust standard library (MIT OR Apache-2.0) and the crates below, unchanged.
The source of each is the crate of that name and version on crates.io.
"""


class Crate(TypedDict):
    name: str
    version: str
    license: str | None
    authors: list[str]
    source: str | None
    manifest_path: str


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def linked_crates() -> list[Crate]:
    tree = output_of("cargo", "tree", "--locked", "-p", "gridwright", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    host = output_of("rustc", "--print", "host-tuple").strip()
    metadata = output_of("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", host)
    crates: list[Crate] = json.loads(metadata)["packages"]
    return [crate for crate in crates if crate["source"] and (crate["name"], f"v{crate['version']}") in linked]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()


def standard_text(crate: Crate) -> str:
    """For a crate that names its licence but is published without the text."""
    offered = re.split(r"[ /()]+", crate["license"] or "")
    if "Apache-2.0" in offered:
        return read(ROOT / "LICENSE-APACHE")
    if "MIT" in offered:
        holders = ", ".join(crate["authors"]) or f"The {crate['name']} authors"
        return re.sub(r"Copyright \(c\).*", lambda _: f"Copyright (c) {holders}", read(ROOT / "LICENSE-MIT"))
    if "BSL-1.0" in offered:
        return "The Boost Software License 1.0 asks for no notice in compiled copies."
    raise SystemExit(f"{crate['name']} has no licence file, and there is no text here for {crate['license']}")


def notices_of(crate: Crate) -> Iterator[tuple[str, str]]:
    """What each notice is for, and its text."""
    folder, title = Path(crate["manifest_path"]).parent, f"{crate['name']} {crate['version']}"
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and file.suffix != ".rs" and any(map(LICENCE_NAME.match, file.relative_to(folder).parts))
    ]
    for text in [read(file) for file in files] or [standard_text(crate)]:
        yield f"{title} ({crate['license']})", text
    if fonts := ", ".join(font.name for font in sorted(folder.glob("fonts/*.ttf"))):
        for file in sorted(folder.glob("fonts/*.txt")):
            yield f"{file.name}, from the fonts of {title}: {fonts}", read(file)
    if crate["name"] == "meshopt":
        # The C++ library in it has its licence only in a header's last comment.
        yield f"meshoptimizer, in {title}", "/**" + read(folder / "vendor/src/meshoptimizer.h").rpartition("/**")[2]


def main() -> None:
    users: defaultdict[str, list[str]] = defaultdict(list)
    for crate in linked_crates():
        for subject, text in notices_of(crate):
            users[text].append(subject)
    sections = ("\n".join(["=" * 80, *subjects, "-" * 80, text, ""]) for text, subjects in users.items())
    Path(sys.argv[1]).write_text("\n".join([PREAMBLE, *sections]), encoding="utf-8")


if __name__ == "__main__":
    main()
