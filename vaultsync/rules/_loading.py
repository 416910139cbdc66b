"""JSON to dataclasses, checked against their annotations. In the browser this does pydantic's job."""

from dataclasses import MISSING, fields, is_dataclass
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from vaultsync.rules._errors import RulesError

MAX_TEXT_LENGTH = 20_000
MAX_ENTRIES = 200

T = TypeVar("T")
_PLAIN = {str: "text", int: "a whole number", bool: "true or false", type(None): "nothing"}


def load(model: type[T], data: object, where: str) -> T:
    """`Annotated[int, range(...)]` bounds a number. Keys that the model lacks are left out."""
    return cast(T, _load(model, data, where))


def _wrong(where: str, wanted: str) -> RulesError:
    return RulesError(f"{where} must be {wanted}.")


def _load(hint: Any, data: object, where: str) -> object:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if _load(arguments[0], data, where) not in (allowed := arguments[1]):
            raise _wrong(where, f"from {allowed[0]} to {allowed[-1]}")
    elif origin is Literal:
        if data not in arguments:
            raise _wrong(where, f"one of: {', '.join(arguments)}")
    elif origin in (Union, UnionType):
        fitting = (option for option in arguments if option is type(data))
        return _load(next(fitting, arguments[-1 if isinstance(data, dict) else 0]), data, where)
    elif origin:
        return _load_collection(origin, arguments, data, where)
    elif is_dataclass(hint):
        return _load_dataclass(hint, data, where)
    elif type(data) is not hint:
        raise _wrong(where, _PLAIN[hint])
    elif isinstance(data, str) and len(data) > MAX_TEXT_LENGTH:
        raise _wrong(where, f"at most {MAX_TEXT_LENGTH:,} characters long")
    return data


def _load_collection(origin: Any, arguments: tuple[Any, ...], data: object, where: str) -> object:
    if origin is dict and isinstance(data, dict):
        return {key: _load(arguments[1], value, f"{where}.{key}") for key, value in data.items()}
    if origin is dict or not isinstance(data, list | tuple) or len(data) > MAX_ENTRIES:
        raise _wrong(where, "a table" if origin is dict else f"a list of at most {MAX_ENTRIES} entries")
    return origin(_load(arguments[0], entry, f"{where}[{place}]") for place, entry in enumerate(data, 1))


def _load_dataclass(model: Any, data: object, where: str) -> object:
    if not isinstance(data, dict):
        raise _wrong(where, "a table")
    values = {}
    for field in fields(model):
        if field.name in data:
            values[field.name] = _load(field.type, data[field.name], f"{where}.{field.name}")
        elif field.default is MISSING and field.default_factory is MISSING:
            raise _wrong(f"{where}.{field.name}", "given")
    return model(**values)
