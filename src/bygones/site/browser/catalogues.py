"""In a browser, a language's messages are one JSON file, which is far quicker to read."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import cast

from bygones.core.languages import LOCALES, Language, languages


class _Packed(Language):
    @cached_property
    def messages(self) -> Mapping[str, str]:
        read: dict[str, str] = json.loads((LOCALES / f"{self.code}.json").read_bytes())
        return read


def install() -> Iterable[Language]:
    known = cast("dict[str, Language]", languages())
    known |= {file.stem: _Packed(file.stem) for file in sorted(LOCALES.glob("*.json"))}
    return known.values()
