"""A function in, the same function with BLAS held to one thread out."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def on_one_blas_thread(work: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """An audit's products are small, and the other threads would spin idle after each one."""

    @wraps(work)
    def limited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        with _libraries().limit(limits=1, user_api="blas"):
            return work(*args, **kwargs)

    return limited


@cache
def _libraries() -> Any:
    return ThreadpoolController()
