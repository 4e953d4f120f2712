import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.server import ROOT


def canonical(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_in(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_library_that_the_app_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    libraries = set(imported_in(ROOT / "yahtzee_ui")) - sys.stdlib_module_names - {"yahtzee_ui"}
    providers = packages_distributions()
    declared = set(map(canonical, project["dependencies"]))
    assert {name for name in libraries if not declared & set(map(canonical, providers[name]))} == set()
