"""The part of this package that runs in the browser. The rest only builds."""
