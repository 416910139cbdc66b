from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_MAX_REMEMBERED = 20_000
_MAX_LENGTH = 400
# Later rules change these tokens in place, so two texts cannot share them.
_CHANGED_LATER = frozenset(("text_special", "link_open", "image"))


def repeats_plugin(md: MarkdownIt) -> None:
    """Parses each distinct short line once. Notes made from one template are mostly the same lines."""
    known: dict[str, list[Token]] = {}

    def parse_inlines(state: StateCore) -> None:
        for token in state.tokens:
            if token.type != "inline":
                continue
            text = token.content
            # Only footnotes and link definitions make a line's meaning depend on the rest of its note.
            stands_alone = "[" not in text or not ("^" in text or state.env.get("references"))
            if not stands_alone or (tokens := known.get(text)) is None:
                tokens = md.inline.parse(text, md, state.env, [])
                is_sharable = stands_alone and len(text) <= _MAX_LENGTH and len(known) < _MAX_REMEMBERED
                if is_sharable and _CHANGED_LATER.isdisjoint(each.type for each in tokens):
                    known[text] = tokens
            token.children = list(tokens)

    md.core.ruler.at("inline", parse_inlines)
