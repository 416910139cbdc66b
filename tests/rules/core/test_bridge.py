from random import Random

from playing import Table, ask, refused

from vaultsync.rules import RulesError


def test_a_tap_adds_then_flips_then_removes():
    rolls = ["tags"]
    for _ in range(3):
        rolls.append(ask("tap", roll=rolls[-1], tag="Dark")["roll"])
    assert rolls == ["tags", "tags help=Dark", "tags hinder=Dark", "tags"]


def test_an_item_loads_onto_what_is_there():
    assert (
        ask("parse", roll="storypath enhancement=2", onto="storypath pool=7")["roll"]
        == "storypath pool=7 enhancement=2"
    )


def test_a_tags_text_stays_text():
    written = ask("write", form="tags", values={"help": ['say "hi" die=8', "a, b"]})
    assert ask("parse", roll=written["roll"])["values"] == {**written["values"], "die": 4}


def test_every_forms_example_rolls():
    for form in ask("games")["forms"]:
        assert ask("roll", roll=form["example"])["label"]
        assert abs(sum(bar["chance"] for bar in ask("odds", roll=form["example"])["bars"]) - 1) < 1e-9


def test_a_gms_own_roll():
    move = {"name": "move", "formula": "2d6 + stat", "inputs": {"stat": 0}, "outcomes": {"miss": "6-", "hit": "7+"}}
    assert ask("roll", roll="move stat=2", faces="2, 3", rolls=[move])["outcome"] == "hit"
    assert [bar["percent"] for bar in ask("odds", roll="move", rolls=[move])["bars"]] == ["41.7%", "58.3%"]


def test_a_damaged_sheet_is_refused_with_the_reason():
    def view(state):
        return ask("sheet.view", state=state)

    state = Table("identity").view["state"]
    assert refused(view, None, "not a vaultsync sheet")
    assert refused(view, {**state, "version": 2}, "format 2")
    assert refused(view, {**state, "data": {"harm": 99}}, "sheet.harm must be from 0 to 8")


def test_any_run_of_presses_leaves_a_sheet_that_opens_again():
    random = Random(1)
    words = ["a", "b T2", "c: d, e, f (flaw)", "2-Harm Hand", "x-3", "[", "<b>"]
    for game in ask("games")["games"]:
        for kind in game["sheets"]:
            table = Table(game["name"], kind["kind"])
            for _ in range(40):
                button = random.choice(table.buttons())
                values = {each["name"]: random.choice(words) for each in button["inputs"] if each["kind"] == "text"}
                try:
                    table.press(button["id"], seed=1, **values)
                except RulesError:
                    continue
                assert ask("sheet.view", state=table.view["state"])["sections"] == table.view["sections"]
