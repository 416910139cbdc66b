"""`[kinds.NAME]`: a vault's own names for a kind of tag and item, or a new kind."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

PropertyType = Literal["number", "text", "list", "checkbox"] | tuple[str, ...]
"""As Obsidian's property editor names them, or the allowed values."""


class KindSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    tag_notes: str = ""
    items: str = ""
    traits_key: str = "traits"
    budget: int | None = None
    properties: dict[str, PropertyType] = {}
    required: tuple[str, ...] = ()
    tag_properties: dict[str, PropertyType] = {}

    @model_validator(mode="after")
    def _required_are_declared(self) -> Self:
        for name in set(self.required) - self.properties.keys():
            raise ValueError(f'"{name}" is required, but is not among its properties.')
        return self
