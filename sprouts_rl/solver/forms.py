"""Games in simplest form. Two games with the same value can replace one another anywhere.

A game may have *ports*: spots of one life that it shares with the rest of the position, and that
either side may use up. A *form* is the value that remains when the outside uses each port, and the
set of the values of its options. A *value* is a form beside a nim heap.

By Conway's rule of reversible moves, a game x has the value v of a simpler game if
1. using a port from outside leaves the same value in both,
2. every option of v is an option of x, and
3. every other option of x has v as an option.
Whoever wins with v then wins with x, by answering each extra move with the move back to v.

Misère play has a proviso: if v has no options, the mover must win x played alone. And only heaps
of 0 and 1 are split off there, since only those cancel in pairs.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Value(NamedTuple):
    form: int
    heap: int

    def plus(self, heap: int) -> "Value":
        return Value(self.form, self.heap ^ heap)


class _Form(NamedTuple):
    ports: frozenset[tuple[str, Value]]
    options: frozenset[Value]


class Forms:
    def __init__(self, rules: str) -> None:
        self._is_misere = rules == "misere"
        self._forms: list[_Form] = []
        self._values: dict[_Form, Value] = {}

    def value_of(self, ports: Mapping[str, Value], options: frozenset[Value]) -> Value:
        """`ports` gives what is left when the outside uses each."""
        game = _Form(frozenset(ports.items()), options)
        if game not in self._values:
            simpler = (value for value in self._candidates(game) if self._reduces_to(game, value))
            self._values[game] = next(simpler, None) or self._add_form(game)
        return self._values[game]

    def _add_form(self, game: _Form) -> Value:
        self._forms.append(game)
        return Value(len(self._forms) - 1, 0)

    def _candidates(self, game: _Form) -> list[Value]:
        """A move is either reversed, or it takes from the value's own heap."""
        reversing = {value for option in game.options for value in self._spelled(option).options}
        taller = {Value(form, heap + 1) for form, heap in game.options}
        return sorted(v for v in reversing | taller if v.heap < 2 or not self._is_misere)

    def _reduces_to(self, game: _Form, value: Value) -> bool:
        simpler = self._spelled(value)
        extra = game.options - simpler.options
        return (
            simpler.ports == game.ports
            and simpler.options <= game.options
            and all(value in self._spelled(option).options for option in extra)
            and (not self._is_misere or bool(simpler.options) or self._mover_wins_misere(game))
        )

    def _spelled(self, value: Value) -> _Form:
        """The ports and options of a form beside its heap."""
        ports, options = self._forms[value.form]
        return _Form(
            frozenset((port, left.plus(value.heap)) for port, left in ports),
            frozenset(option.plus(value.heap) for option in options)
            | {Value(value.form, smaller) for smaller in range(value.heap)},
        )

    def _mover_wins_misere(self, game: _Form) -> bool:
        replies = (self._mover_wins_misere(self._spelled(option)) for option in game.options)
        return not game.options or not all(replies)
