"""Dataview's functions. A new one is a line in one of these modules."""

from vaultsync._problems import suggest
from vaultsync._query.dataview.functions import constructors, lists, numbers, text, times
from vaultsync._query.dataview.functions.forms import Function
from vaultsync._query.limits import QueryError

FUNCTIONS = {
    name: Function(name, forms)
    for module in (constructors, numbers, lists, text, times)
    for name, forms in module.FORMS.items()
}


def function_named(name: str) -> Function:
    if name not in FUNCTIONS:
        raise QueryError(f'"{name}" is not a Dataview function.', suggest(name, FUNCTIONS))
    return FUNCTIONS[name]
