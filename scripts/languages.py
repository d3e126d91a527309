"""Keep the catalogues of `src/bygones/locales` in step with the source. See docs/languages.md."""

import argparse
import ast
import json
import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bygones.core.languages import LOCALES, PAGE
from bygones.core.rulebook.manuscript import CODE_KEYS
from bygones.core.templates import Field, argument_names, parsed

SOURCE = LOCALES.parent
Messages = dict[str, list[str]]
"""The files in which each stands."""

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_CALL = re.compile(rf"(?<![\w.])t(?:\.nodes)?\(\s*((?:(?:{_STRING})\s*\+?\s*)+)")
_STUDY = "analysis", "rulebook", "workshop"
_ACCENTED = str.maketrans("aceinosuyACEINOSUY", "áçéíñóšüýÁÇÉÍÑÓŠÜÝ")
_MIRRORED = str.maketrans("abcdefghijklmnopqrstuvwxyz", "ابجدهوزحطيكلمنسعفصقرشتثخذض")
_HEADER = "# Bygones in {}. Model-made: docs/languages.md says how to correct it."


def extracted() -> dict[str, Messages]:
    """By the name of their catalogue."""
    readers: dict[str, Callable[[str], Iterator[str]]] = {
        "*.py": _in_python,
        "*.js": _in_javascript,
        "rulebook.toml": lambda text: _in_manuscript(tomllib.loads(text)),
        "boards/*.toml": lambda text: iter([tomllib.loads(text)["name"]]),
    }
    found: dict[str, Messages] = defaultdict(lambda: defaultdict(list))
    for pattern, reader in readers.items():
        for path in sorted(SOURCE.rglob(pattern)):
            place = path.relative_to(SOURCE)
            for message in dict.fromkeys(reader(path.read_text("utf-8"))):
                if any(re.search(r"[^\W\d]|“", text) for text in _texts(message)):
                    found[_catalogue_of(place)][message].append(place.as_posix())
    return found


def _catalogue_of(place: Path) -> str:
    top, folder = place.parts[:2] if len(place.parts) > 1 else ("", "")
    if place.suffix == ".js":
        return f"{PAGE}-study" if folder in _STUDY else f"{PAGE}-site" if top == "site" else PAGE
    if top == "games":
        return folder.replace("_", "-") + "-rulebook" * (place.name == "rulebook.toml")
    if top in ("cli", "printing"):
        return "terminal" if top == "cli" else "paper"
    return "files" if top == "core" and folder not in ("play", "rulebook") else "table"


def _in_python(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("say" | "template"), [first, *_]):
                either = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                yield from (str(one.value) for one in either if isinstance(one, ast.Constant))


def _in_javascript(source: str) -> Iterator[str]:
    for call in _CALL.finditer(source):
        yield "".join(map(ast.literal_eval, re.findall(_STRING, call[1])))


def _in_manuscript(part: Any) -> Iterator[str]:
    if isinstance(part, str):
        yield " ".join(part.split())
    elif isinstance(part, dict):
        yield from _in_manuscript([one for key, one in part.items() if key not in CODE_KEYS])
    elif isinstance(part, list):
        for one in part:
            yield from _in_manuscript(one)


def _texts(message: str) -> Iterator[str]:
    for text, field in parsed(message):
        yield text
        for form in field.forms.values() if field else ():
            yield from _texts(form)


def read(path: Path) -> dict[str, str]:
    """The translations that are not marked as doubtful."""
    if not path.exists():
        return {}
    with path.open("rb") as file:
        return {
            str(one.id): "" if one.fuzzy else str(one.string) for one in read_po(file) if one.id
        }


def write(path: Path, messages: Messages, translate: Callable[[str], str]) -> None:
    code = path.parent.name
    catalogue = Catalog(project="Bygones", header_comment=_HEADER.format(code), fuzzy=False)
    for message, files in messages.items():
        catalogue.add(message, translate(message), [(file, 0) for file in files]).flags.clear()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        header = f"Language: {code}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n"
        # Babel's own header has the time of writing, and places for people and addresses.
        file.write(f'{_HEADER.format(code)}\nmsgid ""\nmsgstr {json.dumps(header)}\n\n'.encode())
        write_po(file, catalogue, width=100, omit_header=True, include_lineno=False)


def update(folder: Path, found: dict[str, Messages]) -> None:
    """Add new messages, and drop stale ones. A message that has moved keeps its translation."""
    known = {k: v for path in sorted(folder.glob("*.po")) for k, v in read(path).items() if v}
    for name, messages in found.items():
        own = known | {k: v for k, v in read(folder / f"{name}.po").items() if v}
        write(folder / f"{name}.po", messages, lambda message, own=own: own.get(message, ""))  # type: ignore[misc]


def faults(folder: Path, found: dict[str, Messages]) -> Iterator[str]:
    seen: dict[tuple[bool, str], str] = {}
    for name in sorted({*found, *(path.stem for path in folder.glob("*.po"))}):
        place, translated = f"{folder.name}/{name}.po", read(folder / f"{name}.po")
        messages = found.get(name, {})
        yield from (f"{place}: stale: {one!r}" for one in translated if one not in messages)
        for message in messages:
            if not (words := translated.get(message)):
                yield f"{place}: missing: {message!r}"
            elif fault := _fault(message, words):
                yield f"{place}: {fault}: {words!r}"
            elif seen.setdefault((name.startswith(PAGE), message), words) != words:
                yield f"{place}: another catalogue translates this differently: {message!r}"


def _fault(message: str, words: str) -> str:
    try:
        if argument_names(words) != argument_names(message):
            return f"its arguments must be {sorted(argument_names(message))}"
    except ValueError:
        return "its braces or forms do not parse"
    if any(field.forms and "other" not in field.forms for field in _fields(words)):
        return "a field with forms needs one for other"
    return ""


def _fields(message: str) -> Iterator[Field]:
    for _, field in parsed(message):
        if field:
            yield field
            for form in field.forms.values():
                yield from _fields(form)


def write_pseudo(root: Path, found: dict[str, Messages]) -> None:
    """`en-XA` is accented and a third longer. `ar-XB` runs from right to left."""

    def longer(text: str) -> str:
        return re.sub("[aeiou]", r"\g<0>\g<0>", text).translate(_ACCENTED)

    for code, spoil in ("en-XA", longer), ("ar-XB", lambda t: t.lower().translate(_MIRRORED)):
        for name, messages in found.items():
            write(root / code / f"{name}.po", messages, lambda one, by=spoil: _spoilt(one, by))  # type: ignore[misc]


def _spoilt(message: str, spoil: Callable[[str], str]) -> str:
    told = ""
    for text, field in parsed(message):
        told += spoil(text).replace("{", "{{").replace("}", "}}")
        if field:
            forms = "|".join(f"{key}={_spoilt(form, spoil)}" for key, form in field.forms.items())
            spec = forms or (f"you={spoil('your')}|other=#" if field.spec == "'s" else field.spec)
            name = field.name.capitalize() if field.opens else field.name
            told += f"{{{name}:{spec}}}" if spec else f"{{{name}}}"
    return told


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", help="languages to begin, such as fr or pt-BR")
    parser.add_argument("--pseudo", type=Path, metavar="FOLDER", help="write the pseudo-languages")
    flags, found = parser.parse_args(), extracted()
    if flags.pseudo:
        write_pseudo(flags.pseudo, found)
        return
    folders = sorted({*LOCALES.glob("*/"), *(LOCALES / code for code in flags.codes)})
    for folder in folders:
        update(folder, found)
    sys.exit("\n".join(fault for folder in folders for fault in faults(folder, found)) or None)


if __name__ == "__main__":
    main()
