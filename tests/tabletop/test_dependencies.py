"""What is imported is declared, so that no library is here only because another one brings it."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.servers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SOURCE = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
TO_RUN = PROJECT["project"]["dependencies"]
TO_TEST = TO_RUN + PROJECT["dependency-groups"]["dev"]


def project_name(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def undeclared(folders, requirements):
    declared = set(map(project_name, requirements))
    allowed = {*sys.stdlib_module_names, *SOURCE, *folders}
    for package, projects in packages_distributions().items():
        if declared & set(map(project_name, projects)):
            allowed.add(package)
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    return {package: file for file in files for package in imported(file) if package not in allowed}


@pytest.mark.parametrize(
    ("folders", "declared"), [(SOURCE, TO_RUN), (["tests", "adventures"], TO_TEST)], ids=["source", "tests"]
)
def test_every_imported_package_is_declared(folders, declared):
    assert undeclared(folders, declared) == {}


def test_a_package_that_is_installed_but_not_declared_is_found():
    without = [requirement for requirement in TO_RUN if project_name(requirement) != "asgiref"]
    assert list(undeclared(["campaigns"], without)) == ["asgiref"]
