"""A function is a table from the types of its arguments to what it does with them.

In a form such as `"string[]? number"`, `[]` says that a list in that place is mapped over, `?` that
a null there gives null, and `*` that any type will do. `...` takes any number of arguments, and a
leading `@` passes the scope first. The first form that fits is used.
"""

from collections.abc import Callable, Mapping

from vaultsync._query.dataview.scope import Scope
from vaultsync._query.limits import RowError
from vaultsync._query.values import Value, type_name

Forms = Mapping[str, Callable[..., Value]]
_Plan = Callable[[Scope, list[Value]], Value]


class Function:
    def __init__(self, name: str, forms: Forms) -> None:
        self._name, self._forms = name, forms
        self._plans: dict[tuple[str, ...], _Plan] = {}

    def __call__(self, scope: Scope, arguments: list[Value]) -> Value:
        types = tuple(map(type_name, arguments))
        if types not in self._plans:
            self._plans[types] = self._plan(types)
        try:
            return self._plans[types](scope, arguments)
        except (OverflowError, ValueError) as error:
            raise RowError(f"{self._name}() cannot work with these values: {error}.") from None

    def _plan(self, types: tuple[str, ...]) -> _Plan:
        for form, does in self._forms.items():
            wanted = ["*"] * len(types) if form == "..." else form.lstrip("@").split()
            if len(wanted) != len(types):
                continue
            pairs = list(zip(wanted, types, strict=True))
            if mapped := [at for at, (want, got) in enumerate(pairs) if got == "array" and "[]" in want]:
                return self._over(mapped)
            if any(got == "null" and "?" in want for want, got in pairs):
                return lambda scope, arguments: None
            if all(want.rstrip("[]?") in ("*", got) for want, got in pairs):
                return _calling(does, with_scope=form.startswith("@"))
        raise RowError(f"There is no {self._name}({', '.join(types)}).")

    def _over(self, mapped: list[int]) -> _Plan:
        return lambda scope, arguments: [
            self(scope, [value[place] if at in mapped else value for at, value in enumerate(arguments)])
            for place in range(min(len(arguments[at]) for at in mapped))
        ]


def _calling(does: Callable[..., Value], with_scope: bool) -> _Plan:
    return lambda scope, arguments: does(scope, *arguments) if with_scope else does(*arguments)


def same(value: Value) -> Value:
    return value
