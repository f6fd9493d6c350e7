#!/usr/bin/env python3
"""Writes the licence texts of the crates that the C library and the wheel link.

With ``--check`` it writes nothing, and fails if a file is out of date. Either way, it fails if a
manifest's licence expression does not cover the crates.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-linux-android",
    "aarch64-apple-darwin",
    "aarch64-apple-ios",
    "x86_64-pc-windows-gnu",
    "x86_64-pc-windows-msvc",
]
# Where a crate offers a choice, the first of these is taken. A crate with any other terms stops the
# tool, since apps link geolect statically.
ALLOWED = ["MIT", "Apache-2.0", "BSD-3-Clause", "ISC", "Zlib", "Unicode-3.0"]
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "-" * 80


class Product(NamedTuple):
    """What is shipped, how cargo selects it, and where its texts and its expression are."""

    name: str
    selection: str
    texts: str
    manifest: str


PRODUCTS = [
    Product("C library", "-p geolect -F capi,parallel", "src/ffi/LICENSE-CRATES", "Cargo.toml"),
    Product(
        "wheel",
        "-p geolect-python",
        "bindings/python/licenses/LICENSE-CRATES",
        "bindings/python/pyproject.toml",
    ),
]


def cargo(arguments: str) -> str:
    line = ["cargo", *arguments.split(), "--locked"]
    return subprocess.run(line, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def linked(product: Product, packages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Macros and build scripts run in the compiler, so their crates are not linked."""
    targets = " ".join(f"--target {target}" for target in TARGETS)
    tree = cargo(f"tree {product.selection} {targets} --edges normal,no-proc-macro --prefix none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in used]


def terms(crate: dict[str, Any]) -> list[str]:
    """The licences that the crate is used under."""
    chosen = []
    for part in crate["license"].split(" AND "):
        offered = re.split(r" OR | ?/ ?", part.strip("()"))
        allowed = [licence for licence in ALLOWED if licence in offered]
        if not allowed:
            sys.exit(f"{crate['name']} is under {crate['license']}, which is not allowed")
        chosen.append(allowed[0])
    return chosen


def texts(crate: dict[str, Any]) -> list[str]:
    """Its licence files and notices, without the Apache licence where that is not the one taken."""
    files = sorted(Path(crate["manifest_path"]).parent.iterdir())
    files = [it for it in files if it.is_file() and LICENCE_FILE.match(it.name)]
    if "Apache-2.0" not in terms(crate):
        files = [it for it in files if "apache" not in it.name.lower()]
    if not files:
        authors = ", ".join(re.sub(r" *<.*>", "", it) for it in crate["authors"]) or "its authors"
        if terms(crate) != ["MIT"]:
            sys.exit(f"{crate['name']} comes without the text of its licence")
        own = (ROOT / "LICENSE").read_text(encoding="utf-8")
        permission = re.findall(r"Permission is hereby granted.*?SOFTWARE\.\n", own, re.DOTALL)[0]
        return [f"Copyright (c) {authors}\n\n{permission.strip()}"]
    lines = (file.read_text(encoding="utf-8").strip("\n").splitlines() for file in files)
    return ["\n".join(line.rstrip() for line in text) for text in lines]


def document(product: Product, crates: list[dict[str, Any]], expression: str) -> str:
    wording: dict[str, str] = {}
    users: dict[str, set[str]] = defaultdict(set)
    for crate in crates:
        for text in texts(crate):
            words = " ".join(text.split())
            wording.setdefault(words, text)
            users[words].add(f"{crate['name']} ({' AND '.join(terms(crate))})")
    head = (
        f"geolect's {product.name} links the Rust crates below, and Rust's standard library\n"
        "(MIT, Copyright The Rust Project Contributors). Some are linked only on some platforms.\n"
        "tools/licences.py writes this file. The whole is under:\n\n"
        f"SPDX-License-Identifier: {expression}\n"
    )
    parts = ("\n".join([*sorted(users[words]), "", text, ""]) for words, text in wording.items())
    return f"\n{RULE}\n".join([head, *parts])


def main() -> None:
    packages = json.loads(cargo("metadata --format-version 1 --all-features"))["packages"]
    packages.sort(key=lambda crate: (crate["name"], crate["version"]))
    for product in PRODUCTS:
        crates = linked(product, packages)
        manifest = (ROOT / product.manifest).read_text(encoding="utf-8")
        expression = re.findall(r'^license = "(.*)"', manifest, re.MULTILINE)[0]
        needed = {licence for crate in crates for licence in terms(crate)}
        if missing := needed - set(expression.split(" AND ")):
            sys.exit(f"add {' AND '.join(sorted(missing))} to the licence in {product.manifest}")
        path, text = ROOT / product.texts, document(product, crates, expression)
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{product.texts} is out of date: run tools/licences.py")


if __name__ == "__main__":
    main()
