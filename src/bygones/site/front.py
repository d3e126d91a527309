"""A site's `index.html`, which is the page's own with additions, and what makes it an app."""

import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from html import escape

from bygones.core.languages import languages, speaking
from bygones.core.sentences import say, tell

_PAPER = "#f1e6cf"
_ICON_SIZES = 180, 192, 512
"""The first is Apple's."""
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
_FIRST_MODULES = "site/static/start.js", "page/app.js"
_IMPORT = re.compile(r'^(?:import|export)\b[^;"]*"(\.[^"]+)";', re.M)
_TOO_OLD = say(
    "This browser is too old for Bygones, or has WebAssembly turned off. "
    "Update it, or try a recent Chrome, Edge, Firefox or Safari."
)


def index(
    scripts: Mapping[str, bytes],
    base: str,
    settings: Mapping[str, object],
    icons: Mapping[int, str],
    codes: Sequence[str],
) -> bytes:
    """`base` is the folder of the `scripts`, and `static/settings.js` reads the `settings`."""
    page = scripts["page/index.html"].decode()
    data = json.dumps(settings, separators=(",", ":")).replace("<", "\\u003c")
    head = [
        f'<meta name="theme-color" content="{_PAPER}">',
        '<link rel="manifest" href="manifest.webmanifest">',
        f'<link rel="apple-touch-icon" href="{icons[_ICON_SIZES[0]]}">',
        f'<link rel="stylesheet" href="{base}/site/static/site.css">',
        *(
            f'<link rel="modulepreload" href="{base}/{path}">'
            for path in _imported(scripts)
            if f'href="static/{path.removeprefix("page/")}"' not in page
        ),
        f'<script type="application/json" id="settings">{data}</script>',
        f'<script defer src="{base}/site/static/check.js"></script>',
    ]
    for old, new in {
        "<title>": f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n<title>',
        '<script type="module" src="static/app.js"></script>': "\n".join(head),
        '="static/': f'="{base}/page/',
        "</main>": f'</main>\n<div id="too-old" role="alert">{_too_old(codes)}</div>',
    }.items():
        assert old in page, old
        page = page.replace(old, new)
    return page.encode()


def _imported(scripts: Mapping[str, bytes]) -> list[str]:
    """All that the front page imports, so that a browser need not find them one after another."""
    paths = list(_FIRST_MODULES)
    for path in paths:  # it grows
        for name in _IMPORT.findall(scripts[path].decode()):
            if (found := posixpath.normpath(f"{path}/../{name}")) not in paths:
                paths.append(found)
    return paths


def _too_old(codes: Sequence[str]) -> str:
    """In every language, since such a browser may run nothing of the page."""
    lines = []
    for code in codes:
        with speaking(languages()[code]):
            lines.append(f'<p class="notice" lang="{code}">{escape(tell(_TOO_OLD))}</p>')
    return "".join(lines)


def icons(scripts: Mapping[str, bytes]) -> dict[int, bytes]:
    """The page's icon, with the margin that a phone may cut away."""
    from resvg_py import svg_to_bytes

    inner = scripts["page/icon.svg"].decode()
    inner = inner.replace("<svg ", '<svg x="12" y="12" width="76" height="76" ', 1)
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{inner}</svg>'
    return {
        size: bytes(svg_to_bytes(drawing, background=_PAPER, width=size, height=size))
        for size in _ICON_SIZES
    }


def manifest(icons: Mapping[int, str]) -> bytes:
    images = [
        {"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size, path in icons.items()
    ]
    about = {"name": "Bygones", "start_url": "./", "scope": "./", "display": "standalone"}
    colours = {"background_color": _PAPER, "theme_color": _PAPER}
    return json.dumps(about | colours | {"icons": images}, indent=1).encode()
