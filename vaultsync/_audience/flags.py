"""The properties by which a note says whether it is public."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

# What `true` means under each key.
_MEANS_PUBLIC = {
    "publish": True,
    "public": True,
    "dgpublish": True,
    "share": True,
    "draft": False,
    "private": False,
}
_TRUTH = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
_MENTION = re.compile(rf"(?<![a-z])({'|'.join(_MEANS_PUBLIC)})(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Flag:
    key: str
    value: Any
    public: bool | None  # None when the value is neither true nor false


def flags_in(properties: Mapping[str, Any]) -> Iterator[Flag]:
    """`draft: false` is no flag: it does not ask for the note to be published."""
    for key, value in properties.items():
        means_public = _MEANS_PUBLIC.get(re.sub(r"[\W_]", "", key.casefold()))
        single = value[0] if isinstance(value, list) and len(value) == 1 else value
        word = "" if single in (None, []) else str(single).strip().strip("\"'“”‘’").casefold()
        if means_public is None or not word:
            continue
        if word not in _TRUTH:
            yield Flag(key, value, None)
        elif means_public or _TRUTH[word]:
            yield Flag(key, value, _TRUTH[word] == means_public)


def mentions_flag(frontmatter: str) -> bool:
    return bool(_MENTION.search(frontmatter))
