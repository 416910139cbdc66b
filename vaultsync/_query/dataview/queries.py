"""Runs a query: its source, then its clauses in written order, and its columns last."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from vaultsync._query.dataview.evaluate import Data, compiled
from vaultsync._query.dataview.narrowing import candidates
from vaultsync._query.dataview.scope import Scope
from vaultsync._query.dataview.sources import csv_rows, paths_in
from vaultsync._query.dataview.syntax import parse
from vaultsync._query.fields import unquote
from vaultsync._query.index import Page
from vaultsync._query.limits import MAX_ROWS, QueryError, RowError, past_limit
from vaultsync._query.parsing import Node
from vaultsync._query.results import Answer, Block, Calendar, Listing, Table, Tasks
from vaultsync._query.values import Link, Value, grouped, is_truthy, sort_key, to_text, type_name


class _Row(NamedTuple):
    id: Value
    data: Data


def run_query(text: str, scope: Scope) -> Answer:
    _, header, source, *clauses = parse(text, "query")
    run = _Run(scope, list(_first_rows(header, source, clauses, scope)))
    for name, *parts in clauses:
        _CLAUSES[name](run, *parts)
    return Answer([_HEADERS[header[0]](run, *header[1:])], run.dropped)


def _first_rows(header: Node, source: Node | None, clauses: list[Node], scope: Scope) -> Iterator[_Row]:
    if source and source[0] == "csv":
        path = unquote(source[1])
        yield from (_Row(f"{path}#{number}", row) for number, row in enumerate(csv_rows(path, scope)))
        return
    paths, is_task = paths_in(source, scope), header[0] == "task"
    if not is_task and clauses and clauses[0][0] == "where":
        few = candidates(clauses[0][1], scope)
        paths = paths if few is None else few & paths
    for page in filter(None, map(scope.index.page, sorted(paths))):
        if is_task:
            yield from (_Row(task["link"], Page(page | task)) for task in page["file"]["tasks"])
        else:
            yield _Row(page["file"]["link"], page)


def _named(node: Node) -> tuple[Node, str]:
    _, (_, expression, written), alias = node
    return expression, written if alias is None else unquote(alias) if alias[0] == '"' else alias


class _Run:
    def __init__(self, scope: Scope, rows: list[_Row]) -> None:
        self.scope, self.rows = scope, rows
        self.dropped: list[str] = []
        self.groupings: list[str] = []

    def values(self, expressions: Sequence[Node]) -> list[tuple[_Row, list[Value]]]:
        """A row whose expression fails is dropped. The query fails only when every row does."""
        functions, kept, errors = list(map(compiled, expressions)), [], []
        for row in self.rows:
            try:
                kept.append((row, [function(self.scope, row.data) for function in functions]))
            except RowError as error:
                errors.append((row, error))
        if errors and not kept:
            raise errors[0][1]
        self.dropped += (f"{row.id.name if type(row.id) is Link else to_text(row.id)}: {e}" for row, e in errors)
        return kept

    def where(self, test: Node) -> None:
        self.rows = [row for row, (value,) in self.values([test]) if is_truthy(value)]

    def sort(self, *keys: Node) -> None:
        keyed = self.values([expression for _, expression, _ in keys])
        for place, (_, _, direction) in reversed(list(enumerate(keys))) if len(keyed) > 1 else ():
            keyed.sort(key=_by_column(place), reverse=(direction or "").lower().startswith("desc"))
        self.rows = [row for row, _ in keyed]

    def limit(self, amount: Node) -> None:
        number = compiled(amount)(self.scope, {})
        if type_name(number) != "number" or not abs(number) < 1e15:
            raise QueryError(f'LIMIT needs a number, not "{to_text(number)}".')
        self.rows = self.rows[: int(number)]

    def group(self, named: Node) -> None:
        expression, name = _named(named)
        groups = grouped((key, row.data) for row, (key,) in self.values([expression]))
        self.rows = [_Row(key, Page({"key": key, "rows": rows, name: key})) for key, rows in groups]
        self.groupings.append(name)

    def flatten(self, named: Node) -> None:
        expression, name = _named(named)
        opened = [(row, value if type(value) is list else [value]) for row, (value,) in self.values([expression])]
        if sum(len(entries) for _, entries in opened) > MAX_ROWS:
            raise past_limit("rows", MAX_ROWS)
        self.rows = [_Row(row.id, Page({**row.data, name: entry})) for row, entries in opened for entry in entries]
        if self.groupings[-1:] == [name]:
            self.groupings.pop()

    def table(self, without_id: str | None, columns: Node) -> Table:
        named = list(map(_named, columns[1:]))
        ids = 0 if without_id else 1
        return Table(
            ["File", *self.groupings][-1:] * ids + [name for _, name in named],
            [[row.id] * ids + cells for row, cells in self.values([expression for expression, _ in named])],
        )

    def listing(self, without_id: str | None, shown: Node | None) -> Listing:
        rows = self.values([shown] if shown else [])
        return Listing([cells if without_id and shown else [row.id, *cells] for row, cells in rows])

    def tasks(self) -> Tasks:
        rows: list[tuple[tuple[Value, ...], Data]] = [((), row.data) for row in self.rows]
        while rows and "rows" in rows[0][1] and "task" not in rows[0][1]:
            rows = [((*keys, group["key"]), inner) for keys, group in rows for inner in group["rows"]]
        return Tasks(rows)

    def calendar(self, named: Node) -> Calendar:
        dated = ((date, row.id) for row, (date,) in self.values([_named(named)[0]]))
        return Calendar([(date, link) for date, link in dated if type(date) is datetime and type(link) is Link])


def _by_column(place: int) -> Callable[[tuple[_Row, list[Value]]], Value]:
    return lambda entry: sort_key(entry[1][place])


_CLAUSES: dict[str, Callable[..., None]] = {
    "where": _Run.where,
    "sort": _Run.sort,
    "limit": _Run.limit,
    "group": _Run.group,
    "flatten": _Run.flatten,
}
_HEADERS: dict[str, Callable[..., Block]] = {
    "table": _Run.table,
    "list": _Run.listing,
    "task": _Run.tasks,
    "calendar": _Run.calendar,
}
