import pytest
from support import draw

from vaultsync._query.scripts import engine

NOTES = {
    "R/Élan.md": "---\ndots: 2\nkind: blade\ntraits: [a, b]\nmade: 2031-03-09\n---\n- [ ] oil it\n  - [x] find oil",
    "R/apple.md": "---\ndots: 1\nkind: fruit\n---\n[[Élan]]",
    "R/Zed.md": "---\ndots: 3\nkind: blade\n---",
    "views/list/view.js": "dv.paragraph(`view ${input.n}`)",
    "prices.csv": "name,price\nrope,3\n",
}


def run(tmp_path, script):
    return draw(tmp_path, {**NOTES, "A.md": f"```dataviewjs\n{script}\n```"})


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("r.sort(p => p.file.name).file.name.join()", "apple, Élan, Zed"),
        ("r.file.name.array().sort((a, b) => b.localeCompare(a))", "Zed, Élan, apple"),
        ("['T 10', 'T 9'].sort((a, b) => a.localeCompare(b, 'en', {numeric: true}))", "T 9, T 10"),
        ("r.groupBy(p => p.kind).map(g => g.key + g.rows.dots.sum())", "blade5, fruit1"),
        ("r.groupBy(p => p.kind).groupIn(p => p.dots).first().rows.key", "2, 3"),
        ("[r.dots.min(), r.dots.max(), r.dots.avg(), r.kind.distinct().length]", "1, 3, 2, 2"),
        (
            "[r.traits.length, r.into('traits').length, r.none(p => p.x), r.limit(1).concat([1]).last()]",
            "2, 1, true, 1",
        ),
        ("r.where(p => p.traits?.contains('a')).flatMap(p => p.traits.where(t => t > 'a'))", "b"),
        ("dv.page('Élan').file.inlinks.includes(dv.fileLink('apple'))", "true"),
        ("dv.page('Élan').made.plus({days: 30}).toFormat('d MMM')", "8 Apr"),
        ("dv.date('2031-03-19').diff(dv.page('Élan').made, 'days').days", "10"),
        ("dv.func.upper(dv.current().file.name)", "A"),
        ("(await dv.query('TABLE dots FROM \"R\" SORT dots')).value.values.map(row => row[1])", "1, 2, 3"),
        ("(await dv.io.csv('prices.csv')).price.first() * 2", "6"),
        ("[await dv.io.load('../outside.md'), typeof std, typeof os, typeof askParent].join()", ",undefined" * 3),
        ("new Date().getTime() === Date.now() && new Date().getFullYear()", "2030"),
        ("'a %' + '% zarquel %' + '%'", "a"),
    ],
)
def test_what_a_script_can_work_out(tmp_path, monkeypatch, expression, shown):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1900000000")
    (tmp_path / "outside.md").write_text("no", "utf-8")
    drawn = run(tmp_path, f"const r = dv.pages('\"R\"');\ndv.span({expression})")
    assert (drawn.problems, drawn.text("A.md")) == ((), f"A {shown}")


def test_what_a_script_can_show(tmp_path):
    script = """
        dv.header(2, "Head"); dv.list([dv.sectionLink("Zed", "", false, "z")]); dv.el("b", "<script>x</script>bold");
        dv.taskList(dv.page("Élan").file.tasks, false); await dv.view("views/list", {n: 7});
        for (let n = 0; n < 300; n++) dv.el("div", "");
        dv.el("img onerror=alert(1)", "safe")"""
    page = run(tmp_path, script)["A.md"]
    assert [page.select_one(css).get_text().strip() for css in ("h2", "li a", "b")] == ["Head", "z", "bold"]
    assert len(page.select("[type=checkbox]")) == 2 and "view 7" in page.get_text()
    assert page.select("script, img") == []


@pytest.mark.parametrize(
    ("script", "code", "line"),
    [
        ("\n\nnull.x", "bad-script", 4),
        ("\napp.vault.getFiles()", "needs-obsidian", 3),
        ("dv.el('div', '').innerHTML = 'x'", "needs-obsidian", 2),
        ("await dv.view('nowhere')", "missing-view", 2),
        ("const all = []; for (;;) all.push(new ArrayBuffer(5e7))", "script-limit", 2),
        ("const f = () => f() + 1; f()", "bad-script", 2),
        ("await new Promise(() => {})", "bad-script", 2),
        ("dv.pages('nonsense(')", "bad-script", 2),
        ("const a = []; a.push(a); dv.list(a)", "bad-script", 2),
        ("dv.paragraph(await dv.io.load('A.md'))", "too-deep", 1),
    ],
)
def test_a_failing_script_is_explained(tmp_path, script, code, line):
    assert [(problem.code, problem.line) for problem in run(tmp_path, script).problems] == [(code, line)]


def test_the_next_script_runs_after_one_is_killed(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(engine, "MAX_SCRIPT_SECONDS", 0.5)
        assert run(tmp_path, "/(a+)+b/.test('a'.repeat(99))").codes == ["script-limit"]
    assert run(tmp_path, "dv.span(1)").text("A.md") == "A 1"
