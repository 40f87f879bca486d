from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ...common.contract.job import Json


class FittedModel(NamedTuple):
    """What either method gives."""

    vocabulary: Mapping[str, Sequence[str]]
    arrays: dict[str, NDArray[Any]]
    settings: Json
    predicted: NDArray[Any]  # each row's class, by a model that did not see its fold; or -1
    importance: NDArray[Any]  # per word and class
