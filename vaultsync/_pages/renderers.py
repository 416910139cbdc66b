"""What draws each kind of node. A new plugin or page is one function and one line here."""

from collections.abc import Callable, Iterable

from vaultsync._pages.context import Context, Renderers
from vaultsync._pages.dice_tables import draw_table_die
from vaultsync._pages.embeds import draw_dynamic_embed, draw_embed
from vaultsync._pages.gear.items import draw_item_card, draw_item_lines, draw_item_page
from vaultsync._pages.gear.people import draw_person
from vaultsync._pages.gear.tags import draw_empty_master, draw_tag_card, draw_tag_list, draw_tag_page
from vaultsync._pages.gear.tools import forms_file, game_file, gear_pages
from vaultsync._pages.generated import Generated, sheets_page, tag_pages
from vaultsync._pages.links import draw_address, draw_link, draw_tag
from vaultsync._pages.queries.nodes import draw_base_file, draw_bound_field, draw_inline_query, draw_query
from vaultsync._pages.rolls import draw_dice_code, draw_prose_dice, draw_roll_code
from vaultsync._pages.site import Site
from vaultsync._pages.statblock import draw_statblock
from vaultsync._pages.unsupported import draw_drawing, draw_unsupported
from vaultsync._syntax.document import Address, Embed, Link, LiveCode, LiveFence, ProseDice, TableDie, Tag

FENCES: dict[str, Callable[[Context, LiveFence], str]] = {
    "dynamic-embed": draw_dynamic_embed,
    "base": draw_query,
    "dataview": draw_query,
    "dataviewjs": draw_query,
    "meta-bind": draw_query,
    "statblock": draw_statblock,
    "vaultsync": draw_tag_list,
}

CODE: dict[str, Callable[[Context, LiveCode], str]] = {
    "dice": draw_dice_code,
    "roll": draw_roll_code,
    "dataview": draw_inline_query,
    "dataviewjs": draw_inline_query,
    "meta-bind": draw_bound_field,
}

# By extension. Each gets the file's path, the embed's anchor and its line.
FILE_EMBEDS: dict[str, Callable[[Context, str, str, int], str]] = {"base": draw_base_file}

# A note's body with what belongs round it. The first that answers is used, else `context.body()`.
BODIES: list[Callable[[Context], str | None]] = [
    draw_drawing,
    draw_empty_master,
    draw_tag_page,
    draw_item_page,
    draw_item_lines,
    draw_person,
]

# What stands for a whole embedded note. The first that answers is used, else its body in a frame.
CARDS: list[Callable[[Context], str | None]] = [draw_tag_card, draw_item_card]

PAGES: list[Callable[[Site], Iterable[Generated]]] = [
    gear_pages,
    sheets_page,
    tag_pages,
]

# Files for the browser, by URL. Links drawn with the context are relative to the site's root.
DATA_FILES: dict[str, Callable[[Context], bytes]] = {
    "assets/vaultsync/data/forms.json": forms_file,
    "assets/vaultsync/data/game.json": game_file,
}

RENDERERS = Renderers(
    nodes={
        Link: draw_link,
        Address: draw_address,
        Embed: draw_embed,
        Tag: draw_tag,
        ProseDice: draw_prose_dice,
        TableDie: draw_table_die,
        LiveCode: lambda context, code: CODE[code.kind](context, code),
        LiveFence: lambda context, fence: FENCES.get(fence.language, draw_unsupported)(context, fence),
    },
    bodies=BODIES,
    cards=CARDS,
    file_embeds=FILE_EMBEDS,
)
