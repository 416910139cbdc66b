"""A note's body in its two editions: with the secrets deleted, and with them marked."""

import re
from dataclasses import dataclass
from itertools import accumulate

from vaultsync._audience.comments import CLOSERS, Comment, find_comments
from vaultsync._audience.excerpt import Excerpt
from vaultsync._audience.passages import Passage, find_passages
from vaultsync._audience.policy import Policy
from vaultsync._syntax.rules.fields import BRACKETED_FIELD

MAX_COMMENT_PASSES = 50

_FIELD_START = re.compile(r"[\[(]([^\[\]():]{1,100})::")


class TangledComments(Exception):
    """Too many comments leave code open to tell safely where each one ends."""


@dataclass(frozen=True)
class Body:
    """Lines count from 0 in the body as the GM wrote it."""

    public: Excerpt
    marked: str  # for the GM, line for line
    secret_lines: frozenset[int]
    cuts: tuple[Passage, ...]
    unclosed_comment: int | None


def comment_openers(policy: Policy) -> tuple[str, ...]:
    return tuple(sign for sign, rule in (("%%", "comments"), ("<!--", "html-comments")) if rule not in policy.off)


def cut_comments(text: str, policy: Policy) -> tuple[Excerpt, list[Comment]]:
    """The text without its comments, and where they stood."""
    excerpt, found = Excerpt.whole(text), []
    for _ in range(MAX_COMMENT_PASSES):
        comments, complete = find_comments(excerpt.text, comment_openers(policy))
        # What follows the last cut is unchanged, so offsets from the end still hold.
        shift = len(text) - len(excerpt.text)
        found += [Comment(c.start + shift, c.end + shift, c.opener, c.closed) for c in comments]
        if comments:
            excerpt = excerpt.without_spans([(comment.start, comment.end) for comment in comments])
        if complete:
            return excerpt, found
    raise TangledComments


def split_body(text: str, policy: Policy) -> Body:
    public, comments = cut_comments(text, policy)
    ends = [comment.end for comment in comments]
    starts = [comment.start for comment in comments]
    lines = list(accumulate(text.count("\n", a, b) for a, b in zip([0, *starts], starts, strict=False)))
    comment_cuts = [
        Passage(line, line + 1 + text.count("\n", start, end), "a comment")
        for line, start, end in zip(lines, starts, ends, strict=True)
    ]
    passages = find_passages(public.text, policy)
    cuts = [Passage(public.origins[p.line], public.origins[p.end - 1] + 1, p.rule) for p in _outermost(passages)]
    public = public.without_lines((passage.line, passage.end) for passage in passages)
    secret_lines = {line for cut in cuts for line in range(cut.line, cut.end)}
    secret_lines |= {line for cut in comment_cuts if cut.end > cut.line + 1 for line in range(cut.line, cut.end)}
    public, field_cuts = _cut_fields(public, policy)
    secret_lines |= {cut.line for cut in field_cuts}
    return Body(
        public=public,
        marked=_show_comments(text, comments),
        secret_lines=frozenset(secret_lines),
        cuts=tuple(sorted([*comment_cuts, *cuts, *field_cuts], key=lambda cut: cut.line)),
        unclosed_comment=lines[-1] if comments and not comments[-1].closed else None,
    )


def _outermost(passages: list[Passage]) -> list[Passage]:
    kept: list[Passage] = []
    for passage in passages:
        if not kept or passage.end > kept[-1].end:
            kept.append(passage)
    return kept


def _cut_fields(excerpt: Excerpt, policy: Policy) -> tuple[Excerpt, list[Passage]]:
    if "::" not in excerpt.text:
        return excerpt, []
    spans, cuts, offset = [], [], 0
    for line, origin in zip(excerpt.text.split("\n"), excerpt.origins, strict=True):
        position = 0
        while key := _FIELD_START.search(line, position):
            position = key.end()
            if policy.is_private_property(key[1]):
                # Where its end is unclear, the field runs to the end of the line.
                position = field.end() if (field := BRACKETED_FIELD.match(line, key.start())) else len(line)
                spans.append((offset + key.start(), offset + position))
                cuts.append(Passage(origin, origin + 1, f'the field "{key[1].strip()}"'))
        offset += len(line) + 1
    return excerpt.without_spans(spans) if spans else excerpt, cuts


def _show_comments(text: str, comments: list[Comment]) -> str:
    pieces: list[str] = []
    position = 0
    for comment in comments:
        inner = text[comment.start + len(comment.opener) : comment.end]
        inner = inner.removesuffix(CLOSERS[comment.opener]).replace("<!--", "&lt;!--")
        shown = inner if "\n" in inner else f'<span class="vs-secret">{inner}</span>'
        pieces += text[position : comment.start], shown
        position = max(position, comment.end)
    return "".join(pieces) + text[position:]
