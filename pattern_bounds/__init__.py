"""Proven error bounds for the best of several models on data that is not independent."""

from typing import TYPE_CHECKING, Any

from pattern_bounds.errors import InputError

if TYPE_CHECKING:
    from pattern_bounds.api import (
        AuditDraw,
        AuditReport,
        Comparison,
        Discovery,
        Report,
        audit_draw,
        audit_labels,
        audit_report,
        block,
        compare,
        discover,
        individual,
        mixing,
    )

__version__ = "0.1.0"
__all__ = [
    "AuditDraw",
    "AuditReport",
    "Comparison",
    "Discovery",
    "InputError",
    "Report",
    "audit_draw",
    "audit_labels",
    "audit_report",
    "block",
    "compare",
    "discover",
    "individual",
    "mixing",
]


# Hidden from type checkers, which would otherwise take any misspelt name for a real one.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # Loaded on first use, so that `pbound --help` does not wait for it.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pattern_bounds import api

        return getattr(api, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
