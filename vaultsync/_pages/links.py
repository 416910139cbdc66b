"""Links and #tags. A link to a private note looks exactly like a link to a missing one."""

from html import escape

from vaultsync._pages.anchors import find_anchor
from vaultsync._pages.context import Context
from vaultsync._pages.media import attach
from vaultsync._pages.urls import tag_url, url_of_path
from vaultsync._syntax.document import Address, Link, Tag


def draw_link(context: Context, link: Link) -> str:
    label = context.parts(link.label)
    url = _destination(context, link)
    if url is None:
        return f'<span class="vs-missing">{label}</span>'
    return f'<a href="{context.href(url)}">{label}</a>'


def draw_address(context: Context, address: Address) -> str:
    url = _destination(context, address)
    return "" if url is None else f' {address.attribute}="{context.href(url)}"'


def _destination(context: Context, link: Link | Address) -> str | None:
    vault, urls = context.site.vault, context.site.urls
    path = vault.resolve(link.target, context.note.path) or _by_site_address(context, link.target)
    if path in urls.notes:
        found = find_anchor(vault.notes[path], link.anchor) if link.anchor else None
        if link.anchor and not found:
            context.miss(link.line, link.target, link.anchor)
        return f"{urls.notes[path]}#{found[0]}" if found else urls.notes[path]
    if path:
        return attach(context, path, link.line)
    # Vaults that were published before often link to a folder's page.
    if (folder := link.target.strip("/")) in urls.folders and "/" in link.target:
        return urls.folders[folder]
    context.miss(link.line, link.target)
    return None


def _by_site_address(context: Context, target: str) -> str | None:
    return context.site.urls.note_at.get(url_of_path(target)) if target.startswith("/") else None


def draw_tag(context: Context, tag: Tag) -> str:
    url, shown = tag_url(tag.name), escape(f"#{tag.name}")
    # A query or script can print a tag that no note carries.
    has_page = url != tag_url("") if context.fixed_line is None else url in context.site.tagged
    if not has_page:
        return f'<span class="vs-tag">{shown}</span>'
    return f'<a class="vs-tag" href="{context.href(url)}">{shown}</a>'
