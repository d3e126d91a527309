"""The languages that players can read, and the one that is being spoken.

A language is a folder of gettext catalogues in `locales/`; see `docs/languages.md`. Its plurals,
lists and numbers are CLDR's, through Babel, which is imported only when one is needed.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar

if TYPE_CHECKING:
    from babel import Locale

P = ParamSpec("P")
T = TypeVar("T")

LOCALES = Path(__file__).parents[1] / "locales"
PAGE = "page"
"""Catalogues whose names begin so are the page's. The others are Python's."""


class Language:
    def __init__(self, code: str, folder: Path | None = None) -> None:
        self.code, self._folder = code, folder

    @cached_property
    def locale(self) -> Locale:
        from babel import Locale

        # Our English is British, and a language's pseudo-regions XA and XB have no data.
        code = "en-GB" if self.code == "en" else self.code.removesuffix("-XA").removesuffix("-XB")
        return Locale.parse(code, sep="-")

    @cached_property
    def messages(self) -> Mapping[str, str]:
        return self._read(of_page=False)

    @cached_property
    def page_messages(self) -> Mapping[str, str]:
        return self._read(of_page=True)

    def listing(self, words: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
        if len(words) < 2:
            return "".join(words)
        from babel.lists import format_list

        return format_list(words, style, self.locale)

    def number(self, value: object, spec: str) -> str:
        """As `format` writes it, with this language's decimal and group signs."""
        if self.code == "en":
            return format(value, spec)
        signs = self.locale.number_symbols["latn"]
        return format(value, spec).translate({ord("."): signs["decimal"], ord(","): signs["group"]})

    def _read(self, *, of_page: bool) -> dict[str, str]:
        messages: dict[str, str] = {}
        for path in sorted(self._folder.glob("*.po")) if self._folder else ():
            if path.name.startswith(PAGE) == of_page:
                from babel.messages.pofile import read_po

                with path.open("rb") as file:
                    usable = (
                        one for one in read_po(file) if one.id and one.string and not one.fuzzy
                    )
                    messages |= {str(one.id): str(one.string) for one in usable}
        return messages


ENGLISH = Language("en")
_spoken = ContextVar("language", default=ENGLISH)
spoken = _spoken.get
"""The language in which sentences are told now."""


@cache
def languages() -> Mapping[str, Language]:
    """By code. `$BYGONES_LOCALES` names a folder of more, or of corrected ones."""
    roots = LOCALES, Path(os.environ.get("BYGONES_LOCALES") or LOCALES)
    folders = (path.parent for root in roots for path in sorted(root.glob("*/*.po")))
    return {"en": ENGLISH} | {folder.name: Language(folder.name, folder) for folder in folders}


def best_language(wishes: Iterable[str]) -> Language | None:
    """The first that we have. `de_AT.UTF-8` means German."""
    known = {code.lower(): language for code, language in languages().items()}
    for wish in wishes:
        code = wish.partition(".")[0].strip().lower().replace("_", "-")
        if found := known.get(code) or known.get(code.partition("-")[0]):
            return found
    return None


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def cache_by_language(maxsize: int | None = None) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for what has words that are told already, such as a drawing with lettering."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        kept: Any = lru_cache(maxsize)(lambda _, *given, **named: function(*given, **named))
        return wraps(function)(lambda *given, **named: kept(spoken(), *given, **named))

    return decorate


def call_speaking(code: str, function: Callable[..., T], *arguments: Any, **keywords: Any) -> T:
    """For a job in another process, which knows nothing of this one's language."""
    with speaking(languages()[code]):
        return function(*arguments, **keywords)
