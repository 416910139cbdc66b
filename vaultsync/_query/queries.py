"""The one door to the query languages. Each is imported when a note first uses it."""

from vaultsync._notes.note import Note
from vaultsync._notes.vault import Vault
from vaultsync._query.dataview.scope import Scope
from vaultsync._query.index import Index
from vaultsync._query.limits import QueryError
from vaultsync._query.results import Answer, Text


class Queries:
    def __init__(self, vault: Vault) -> None:
        self.index = Index(vault)
        self._answers: dict[tuple[str, str, str, str], Answer | QueryError] = {}

    def run(self, language: str, source: str, this: Note, view: str = "") -> Answer:
        """`language` is a fence's, or `=`, `$=` or `meta-bind` for inline code. Raises QueryError."""
        key = language, source, this.path, view
        if key not in self._answers:
            try:
                self._answers[key] = _run(language, source, Scope(self.index, this.path), this, view)
            except QueryError as error:
                self._answers[key] = error
        answer = self._answers[key]
        if isinstance(answer, QueryError):
            raise answer.with_traceback(None)
        return answer


def _run(language: str, source: str, scope: Scope, this: Note, view: str) -> Answer:
    match language:
        case "dataview":
            from vaultsync._query.dataview.queries import run_query

            return run_query(source, scope)
        case "=":
            from vaultsync._query.dataview.evaluate import evaluate

            return Answer([Text(evaluate(source, scope), "span")])
        case "base":
            from vaultsync._query.bases.views import run_base

            return run_base(source, scope, view)
        case "meta-bind":
            from vaultsync._query.metabind import field_markdown

            return Answer([Text(field_markdown(source.strip(), scope, this), "span")])
    from vaultsync._query.scripts.running import run_script

    return run_script(source, scope, inline=language == "$=")
