"""Write the page's types from the service's own. Run it after changing a message or a scene."""

import ast
import dataclasses
import inspect
import json
import textwrap
import types
import typing
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import msgspec

from bygones.service.protocol import (
    analysis,
    commands,
    ladder,
    messages,
    models,
    puzzles,
    requests,
    responses,
)

TARGET = Path(requests.__file__).parents[2] / "page" / "protocol.d.ts"

_PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    types.NoneType: "null",
    Any: "any",
}
_SENT = requests.Body, commands._Numbered
_UNIONS = {"Command": commands.Message, "ServerMessage": messages.ServerMessage}


class _Writer:
    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def expression(self, hint: Any) -> str:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (typing.Union, types.UnionType):
            return " | ".join(dict.fromkeys(map(self.expression, arguments)))
        if origin is tuple and arguments[-1] is not ...:
            return f"[{', '.join(map(self.expression, arguments))}]"
        if origin in (list, tuple, Sequence):
            item = self.expression(arguments[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin in (dict, Mapping):
            return f"Record<{', '.join(map(self.expression, arguments))}>"
        if hint in _PLAIN:
            return _PLAIN[hint]
        if issubclass(hint, Enum):
            return " | ".join(json.dumps(member.value) for member in hint)
        return self._interface(hint)

    def _interface(self, kind: type) -> str:
        name = kind.__name__
        if kind.__module__ == commands.__name__:
            name += "Command"
        if name not in self._classes:
            self._classes[name] = kind
            fields = textwrap.indent("\n".join(self._fields(kind)), "  ")
            about = _comment(ast.get_docstring(_definition(kind)))
            self.interfaces[name] = f"{about}export interface {name} {{\n{fields}\n}}\n"
        assert self._classes[name] is kind, f"two classes are named {name}"
        return name

    def _fields(self, kind: type) -> Iterator[str]:
        hints, comments = typing.get_type_hints(kind), _field_comments(kind)
        optional: list[str] = []
        if issubclass(kind, msgspec.Struct):
            if tag := kind.__struct_config__.tag:
                yield f'type: "{tag}";'
            if kind.__struct_config__.omit_defaults or issubclass(kind, _SENT):
                optional = [one.name for one in msgspec.structs.fields(kind) if not one.required]
        else:
            assert dataclasses.is_dataclass(kind) or typing.is_typeddict(kind), kind
        for name, hint in hints.items():
            mark = "?" if name in optional else ""
            yield f"{_comment(comments.get(name))}{name}{mark}: {self.expression(hint)};"


def _definition(kind: type) -> ast.ClassDef:
    (definition,) = ast.parse(inspect.getsource(kind)).body
    assert isinstance(definition, ast.ClassDef)
    return definition


def _field_comments(kind: type) -> dict[str, str]:
    found = {}
    for pair in pairwise(_definition(kind).body):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = text
    return found


def _comment(text: str | None) -> str:
    return f"/** {' '.join(text.split())} */\n" if text else ""


def page_types() -> str:
    writer = _Writer()
    for module in models, messages, responses, commands, requests, analysis, ladder, puzzles:
        for name, kind in vars(module).items():
            ours = inspect.isclass(kind) and kind.__module__ == module.__name__
            if ours and not name.startswith("_") and kind is not requests.Body:
                writer.expression(kind)
    unions = [f"export type {name} = {writer.expression(one)};\n" for name, one in _UNIONS.items()]
    head = "// Written by scripts/page_types.py from bygones/service/protocol. Do not edit.\n"
    return "\n".join([head, *writer.interfaces.values(), *unions])


if __name__ == "__main__":
    TARGET.write_text(page_types(), encoding="utf-8", newline="\n")
