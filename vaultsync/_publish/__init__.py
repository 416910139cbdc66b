"""Pages become a site: MkDocs's theme, search, the output folder and live preview."""

import os

# Material warns of MkDocs 2 as it is imported. Our requirements already rule that version out.
os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
