"""SHA-256. The library's texts are short, so OpenSSL's would take longer to start than to run."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hashlib import sha256
else:
    try:
        from _sha256 import sha256  # CPython's own, in 3.11.
    except ImportError:  # pragma: no cover
        from hashlib import sha256

__all__ = ["sha256"]
