"""A folder of the core includes only those before it, and the core none of its hosts' means."""

import re

import pytest
from helpers import ROOT

SOURCES = ROOT / "sprouts_rl" / "csrc"

MAY_INCLUDE = {
    "support": set(),
    "game": {"support"},
    "drawing": {"support", "game"},
    "solver": {"support", "game"},
    "proofs": {"support", "game", "solver"},
    "net": {"support", "game"},
    "search": {"support", "game", "net"},
    "bot": {"support", "game", "solver", "net", "search"},
    "protocol": {"support", "game", "drawing", "bot"},
    "standalone": {"support", "solver", "net", "protocol"},
    "system": {"support"},
    "hosts": {"system", "standalone"},
    "bindings": {
        "support",
        "game",
        "drawing",
        "solver",
        "proofs",
        "net",
        "search",
        "bot",
        "protocol",
        "system",
    },
}
OUTSIDE_THE_CORE = {"system", "hosts", "bindings"}
FROM_THE_HOST = {"chrono", "thread", "mutex", "cstdio", "fstream", "iostream", "filesystem"}
FORMATS_NUMBERS = "json_writer.cpp"  # With snprintf, which opens no file.


def includes(folder, opener):
    pattern = re.compile(rf"^\s*#\s*include\s*{opener}([^/\">]+)", re.MULTILINE)
    return {
        name
        for file in (SOURCES / folder).iterdir()
        for name in pattern.findall(file.read_text(encoding="utf-8"))
        if (file.name, name) != (FORMATS_NUMBERS, "cstdio")
    }


def test_every_folder_has_its_place():
    assert {folder.name for folder in SOURCES.iterdir()} == set(MAY_INCLUDE)


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_includes_go_one_way(folder):
    assert includes(folder, '"') <= MAY_INCLUDE[folder] | {folder}
    assert folder in OUTSIDE_THE_CORE or not includes(folder, "<") & FROM_THE_HOST
    assert ("nanobind" in includes(folder, "<")) == (folder == "bindings")
