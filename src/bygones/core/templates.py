"""The syntax of a message, which `docs/languages.md` explains to translators.

`{name}` is a field, and `{name:spec}` one with a format or with forms. Forms are parted by `|`,
may have a key, as in `you=win|other=wins`, and may hold fields of their own.
"""

import re
from functools import lru_cache
from string import Formatter
from typing import NamedTuple


class Field(NamedTuple):
    name: str
    opens: bool
    """Whether it is written with a capital, as it opens a sentence."""
    spec: str
    forms: dict[str, str]
    """By key. Two forms without keys are English's: `one`, and then `other`."""


@lru_cache(maxsize=4096)
def parsed(template: str) -> list[tuple[str, Field | None]]:
    """Each is some text, and then the field that follows it."""
    return [
        (
            text,
            Field(name.lower(), name[0].isupper(), spec or "", _forms(spec or ""))
            if name
            else None,
        )
        for text, name, spec, _ in Formatter().parse(template)
    ]


def argument_names(template: str) -> set[str]:
    fields = [field for _, field in parsed(template) if field]
    inner = (argument_names(form) for field in fields for form in field.forms.values())
    return {field.name for field in fields}.union(*inner)


def _forms(spec: str) -> dict[str, str]:
    forms, depth = [""], 0
    for sign in spec:
        depth += (sign == "{") - (sign == "}")
        if sign == "|" and not depth:
            forms.append("")
        else:
            forms[-1] += sign
    keyed = [re.fullmatch(r"([\w-]+)=(.*)", form, re.S) for form in forms]
    if all(keyed):
        return {found[1]: found[2] for found in keyed if found}
    return dict(zip(("one", "other"), forms, strict=True)) if len(forms) > 1 else {}
