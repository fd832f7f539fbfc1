"""Conditions such as `rope and not (water < 2 or name == "nobody")`.

Python's parser reads the text, and only the few forms below are taken from its tree. Nothing is
ever evaluated as Python.
"""

import ast
import operator
import warnings
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from msgspec import Struct

from escape.common.answers import number_in, word_key
from escape.common.errors import BadInput

# Flags and items that are held are 1, counters are numbers, and typed values are as typed.
Facts = Mapping[str, int | str]

LONGEST_CONDITION = 300
DEEPEST_NESTING = 12

_SYMBOLS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    **{"==": operator.eq, "!=": operator.ne},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
_CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")
_FORMS = "Use names, numbers, quoted words, == != < <= > >=, in, and, or, not and brackets."


class Name(Struct, frozen=True):
    """A flag, item or counter. By itself, it holds when it is set or not zero."""

    name: str


class Compare(Struct, frozen=True):
    """A name against a number, a word (as its `word_key`) or another name."""

    name: str
    symbol: str
    other: Fraction | str | Name


class Not(Struct, frozen=True):
    """`not`."""

    part: "Condition"


class Join(Struct, frozen=True):
    """`and` when every part must hold, and otherwise `or`."""

    every: bool
    parts: tuple["Condition", ...]


Condition = Name | Compare | Not | Join


@lru_cache(maxsize=4096)
def parse(source: str) -> Condition:
    """Read a condition, or raise `BadInput` saying what is wrong with it."""
    if len(source) > LONGEST_CONDITION:
        raise BadInput(f"A condition can be {LONGEST_CONDITION} characters at most.")
    source = " ".join(source.translate(_CURLY_QUOTES).split())
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        advice = "To compare, write == rather than =." if " = " in source else _FORMS
        raise BadInput(f'The condition "{source}" cannot be read. {advice}') from None
    return _condition(tree.body, source, depth=1)


def _condition(node: ast.expr, source: str, depth: int) -> Condition:
    if depth > DEEPEST_NESTING:
        raise BadInput(f"A condition can be nested {DEEPEST_NESTING} deep at most.")
    match node:
        case ast.Name(name):
            return Name(name)
        case ast.UnaryOp(ast.Not(), part):
            return Not(_condition(part, source, depth + 1))
        case ast.BoolOp(joiner, values):
            parts = tuple(_condition(value, source, depth + 1) for value in values)
            return Join(isinstance(joiner, ast.And), parts)
        case ast.Compare(first, operators, rest):
            links = zip(pairwise([first, *rest]), operators, strict=True)
            parts = tuple(_comparison(left, op, right, source) for (left, right), op in links)
            return parts[0] if len(parts) == 1 else Join(True, parts)
    raise _not_allowed(node, source)


def _comparison(left: ast.expr, op: ast.cmpop, right: ast.expr, source: str) -> Condition:
    if isinstance(op, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Tuple):
        listed = Join(False, tuple(_comparison(left, ast.Eq(), one, source) for one in right.elts))
        return listed if isinstance(op, ast.In) else Not(listed)
    if (symbol := _SYMBOLS.get(type(op))) is None:
        raise BadInput(f'The condition "{source}" cannot be read. {_FORMS}')
    first, second = _operand(left, source), _operand(right, source)
    if not isinstance(first, Name):
        first, second, symbol = second, first, _MIRRORED.get(symbol, symbol)
    if not isinstance(first, Name):
        raise BadInput(f'"{source}" compares two constants. One side must be a name.')
    if isinstance(second, str) and symbol in _MIRRORED:
        raise BadInput(f'"{source}" puts words in order. Compare words with == or != only.')
    return Compare(first.name, symbol, second)


def _operand(node: ast.expr, source: str) -> Fraction | str | Name:
    match node:
        case ast.Name(name):
            return Name(name)
        case ast.Constant(str(word)):
            return word_key(word)
    # From the source, not the tree, where 0.1 has already become a float.
    if (number := number_in(_written(node, source))) is None:
        raise _not_allowed(node, source)
    return number


def _written(node: ast.expr, source: str) -> str:
    # ast.get_source_segment does the same for many lines, at five times the cost.
    return source.encode()[node.col_offset : node.end_col_offset].decode()


def _not_allowed(node: ast.expr, source: str) -> BadInput:
    part = _written(node, source)
    return BadInput(f'"{part}" cannot stand there in a condition. {_FORMS}')


def atoms(condition: Condition) -> Iterator[Name | Compare]:
    """The names and comparisons that a condition is built from."""
    if isinstance(condition, Not):
        yield from atoms(condition.part)
    elif isinstance(condition, Join):
        for part in condition.parts:
            yield from atoms(part)
    else:
        yield condition


def holds(source: str, facts: Facts) -> bool:
    """Whether a condition is true. An empty one always is."""
    return not source or is_true(parse(source), facts)


def is_true(condition: Condition, facts: Facts) -> bool:
    """Whether a parsed condition is true."""
    if isinstance(condition, Name):
        return bool(facts.get(condition.name))
    if isinstance(condition, Not):
        return not is_true(condition.part, facts)
    if isinstance(condition, Join):
        return (all if condition.every else any)(is_true(part, facts) for part in condition.parts)
    value, other = facts.get(condition.name), condition.other
    left = _comparable(value, isinstance(other, str))
    right = _comparable(facts.get(other.name), False) if isinstance(other, Name) else other
    return left is not None and right is not None and _TESTS[condition.symbol](left, right)


def _comparable(value: int | str | None, as_word: bool) -> int | Fraction | str | None:
    if not isinstance(value, str):
        return value
    return word_key(value) if as_word else number_in(value)
