"""Disjoint sets of numbers. `leaders` starts as `np.arange(count)`: each number alone."""

from ...runtime.kernel import Ints, kernel, step


@step
def leader_of(leaders: Ints, item: int) -> int:
    """The number that stands for the item's set. The path is halved, to keep later calls short."""
    while leaders[item] != item:
        leaders[item] = leaders[leaders[item]]
        item = leaders[item]
    return item


@step
def join(leaders: Ints, item: int, other: int) -> bool:
    """Merge the item's set into the other's, and say whether they were apart."""
    own, others = leader_of(leaders, item), leader_of(leaders, other)
    leaders[own] = others
    return own != others


@kernel
def point_to_leaders(leaders: Ints) -> None:
    for item in range(len(leaders)):
        leaders[item] = leader_of(leaders, item)
