"""Modules that a first game does not need are fetched by the first import of one."""

import json
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder


class _Fetcher:
    def __init__(self, bundles: dict[str, list[str]], fetch: Callable[[str], object]) -> None:
        self.waiting, self._fetch = bundles, fetch

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        for bundle, modules in self.waiting.items():
            if name in modules:
                self._fetch(bundle)
                del self.waiting[bundle]
                sys.path_importer_cache.clear()  # `invalidate_caches` would import much more
                return PathFinder.find_spec(name, path)
        return None


def install(bundles: str, fetch: Callable[[str], object]) -> None:
    """`bundles` is JSON: the modules in each. `fetch` unpacks one before it returns."""
    sys.meta_path.insert(0, _Fetcher(json.loads(bundles), fetch))
