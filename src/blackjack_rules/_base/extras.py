"""Optional extras, looked for only when a feature needs them."""

from importlib import import_module

from .errors import MissingExtraError

_PACKAGES = {"analysis": "numpy", "fast": "numba", "gym": "gymnasium"}


def require_extra(extra: str) -> None:
    try:
        import_module(_PACKAGES[extra])
    except ImportError as error:
        raise MissingExtraError(extra, _PACKAGES[extra]) from error
