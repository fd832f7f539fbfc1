"""Reading the words that are kept in data files beside the rules."""

import tomllib
from importlib.resources import files
from typing import TypeVar

import msgspec

Shape = TypeVar("Shape")


def names_in(package: str) -> list[str]:
    """The data files of a package, without their endings."""
    found = (file.name for file in files(package).iterdir())
    return sorted(name.removesuffix(".toml") for name in found if name.endswith(".toml"))


def read_prose(package: str, name: str, shape: type[Shape]) -> Shape:
    """One data file."""
    text = files(package).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), shape)
