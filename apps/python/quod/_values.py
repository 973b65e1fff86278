"""Values of the language as Python objects, and back as expressions."""

import numbers
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from quod import _core
from quod._errors import LimitReached

#: A float with more digits than this is likely to be a rounded fraction, such as 2 / 3.
_MOST_FLOAT_DIGITS = 10
#: Python refuses to convert longer integers to decimal.
_MOST_DECIMAL_DIGITS = 600


def _work_out(form: str, *operands: object) -> Any:
    if not all(isinstance(operand, GameValue | numbers.Rational) for operand in operands):
        return NotImplemented
    solver = _core.Solver(_core.Input(b"<value>", b"", [], None), None, None, 1, False)
    answer = solver.ask(form.format(*map(source_of, operands)))
    if answer.printed is None:
        raise LimitReached(answer.detail)
    return answer.value()


@dataclass(frozen=True, repr=False)
class GameValue:
    """A game value that is not a number. Values add, negate and compare."""

    #: As quod prints it, however it was written, so that equal values have equal texts.
    text: str

    def __post_init__(self) -> None:
        value = _work_out("{}", self)
        if not isinstance(value, GameValue):
            raise ValueError(f"{self.text} is the number {value}: use that")
        object.__setattr__(self, "text", value.text)

    def __repr__(self) -> str:
        return self.text

    def __neg__(self) -> Any:
        return 0 - self

    def __add__(self, other: "GameValue | int | Fraction") -> Any:
        return _work_out("{} + {}", self, other)

    __radd__ = __add__

    def __sub__(self, other: "GameValue | int | Fraction") -> Any:
        return _work_out("{} - {}", self, other)

    def __rsub__(self, other: int | Fraction) -> Any:
        return _work_out("{} - {}", other, self)

    def __lt__(self, other: "GameValue | int | Fraction") -> Any:
        return _work_out("{} < {}", self, other)

    def __le__(self, other: "GameValue | int | Fraction") -> Any:
        return _work_out("{} <= {}", self, other)

    def __gt__(self, other: "GameValue | int | Fraction") -> Any:
        return _work_out("{} > {}", self, other)

    def __ge__(self, other: "GameValue | int | Fraction") -> Any:
        return _work_out("{} >= {}", self, other)


def canonical_value(text: str) -> GameValue:
    """For a text that quod printed, which need not be read again."""
    value = object.__new__(GameValue)
    object.__setattr__(value, "text", text)
    return value


@dataclass(frozen=True)
class Opaque:
    """A function, or a position of a claiming game, which can be read here but not passed back."""

    text: str


class FrozenList(tuple[Any, ...]):
    """A list within a set. It equals the list, and not the tuple, with the same items."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | FrozenList) and list(self) == list(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __repr__(self) -> str:
        return repr(list(self))


class Family(list[Any]):
    """A list of sets that carries its board, as a cell in none of them still counts."""

    def __init__(self, sets: Iterable[Any], cells: Iterable[Any]) -> None:
        super().__init__(sets)
        self.cells = list(cells)

    def copy(self) -> "Family":
        return Family(self, self.cells)


class FrozenFamily(FrozenList):
    """A family within a set."""

    cells: Iterable[Any]

    def __new__(cls, sets: Iterable[Any], cells: Iterable[Any] = ()) -> "FrozenFamily":
        family = super().__new__(cls, sets)
        family.cells = cells
        return family


def range_through(first: int, last: int) -> range:
    return range(first, last + 1)


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(source_of, items))


def _number_source(value: numbers.Rational | float | Decimal) -> str:
    if isinstance(value, numbers.Integral):
        whole = int(value)
        return str(whole) if whole.bit_length() <= 3 * _MOST_DECIMAL_DIGITS else hex(whole)
    if isinstance(value, float):
        written = Decimal(repr(float(value)))
        if not written.is_finite() or len(written.normalize().as_tuple().digits) > _MOST_FLOAT_DIGITS:
            raise TypeError(f"{value} may have been rounded, and quod is exact: pass an int or a Fraction")
        return _number_source(written)
    exact = Fraction(value)
    return f"({source_of(exact.numerator)}/{source_of(exact.denominator)})"


def source_of(value: object) -> str:
    """An expression of the language with this value."""
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, numbers.Rational | float | Decimal):
        return _number_source(value)
    if isinstance(value, str):
        return (
            '"'
            + "".join(
                c if (c.isprintable() or c > "\uffff") and c not in '"\\\ufffd' else f"\\u{ord(c):04x}" for c in value
            )
            + '"'
        )
    if isinstance(value, GameValue):
        return f"__game({source_of(value.text)})"
    if isinstance(value, Family | FrozenFamily):
        return f"__with_cells([{_listed(value)}], [{_listed(value.cells)}])"
    if isinstance(value, range) and value.step == 1:
        return f"({source_of(value.start)}..{source_of(value.stop - 1)})"
    if isinstance(value, list | range | FrozenList):
        return f"[{_listed(value)}]"
    if isinstance(value, tuple):
        return f"({_listed(value)}{',' if len(value) == 1 else ''})"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(source_of, value)))}}}"
    if hasattr(value, "tolist") and type(value.tolist()) is not type(value):
        return source_of(value.tolist())
    raise TypeError(f"quod has no value like this {type(value).__name__}: pass numbers, strings, tuples, lists or sets")
