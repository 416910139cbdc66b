"""Helpers for tests/rules/core. Those tests also run in Pyodide, so they use nothing of pytest's."""

import json

from vaultsync.rules import RulesError
from vaultsync.rules._bridge import handle


def ask(op, **args):
    answer = json.loads(handle(json.dumps({"op": op, "args": args})))
    if not answer["ok"]:
        raise RulesError(answer["error"])
    return answer["value"]


def refused(function, argument, cause):
    try:
        function(argument)
    except RulesError as error:
        assert cause in str(error), error
        return True
    return False


class Table:
    """A sheet, used as the page uses it."""

    def __init__(self, game, kind="character", items=(), **properties):
        self.view = ask("sheet.new", game=game, kind=kind, properties=properties, items=items)

    @property
    def data(self):
        return self.view["state"]["data"]

    def _parts(self):
        widgets = [widget for section in self.view["sections"] for widget in section["widgets"]]
        widgets += [tag for widget in widgets for tag in widget.get("tags", ())]
        return widgets + [button for widget in widgets for button in widget.get("buttons", ())]

    def buttons(self):
        return [part for part in self._parts() if part.get("type") == "button"]

    def widget(self, label):
        return next(part for part in self._parts() if part.get("label") == label)

    def use(self, label):
        return self.widget(label)["uses"][0]["tag"]

    def press(self, ending, seed=None, **values):
        action = {"id": next(b["id"] for b in self.buttons() if b["id"].endswith(ending)), "values": values}
        self.view = ask("sheet.apply", state=self.view["state"], action=action, seed=seed)
        return self.view["said"]

    def record(self, roll, faces):
        self.view = ask("sheet.record", state=self.view["state"], roll=roll, faces=faces)
        return self.view["said"]
