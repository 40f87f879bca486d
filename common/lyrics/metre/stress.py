"""Which syllables a reader stresses, given the beats. Speech keeps some of its own stresses."""

from ...runtime.kernel import Ints, inlined, step
from ...runtime.lanes import LANES
from ..languages.phonology.elision import ADDS_ONE, OFTEN_LOST
from . import prominence as pr
from .beats import ON_BEAT, SKIPPED
from .blocks import Block, change_of, has_lanes, narrow, prominence_of

STRESSED, UNSTRESSED = b"+-"
IS_READ, IS_STRESSED = 8, 16  # bits that are added to a slot's role
_MAINS = 1 << pr.MAIN | 1 << pr.FUNCTION_MAIN | 1 << pr.UNSURE_MAIN
_STRONG = 1 << pr.CONTENT | 1 << pr.MAIN | 1 << pr.UNSURE_MAIN


@step
def mark_stress(block: Block, is_triple: bool, promotion: bool) -> None:
    assert has_lanes(block)
    last = block.size - 1
    for at in range(block.size):
        codes, roles = block.codes[at], block.roles[at]
        before, after = block.codes[max(at - 1, 0)], block.codes[min(at + 1, last)]
        may_yield, is_last = at == 0 and last > 2, at == last
        third, fourth = block.codes[min(2, last)], block.codes[min(3, last)]
        for lane in range(LANES):
            code, role, following = codes[lane], roles[lane], after[lane]
            # A slight syllable yields its beat to two stresses that follow: `and the green hill`.
            further = fourth[lane]
            following = (
                further if may_yield & (prominence_of(third[lane]) == pr.CONTENT) else following
            )
            is_stressed = _is_stressed(
                prominence_of(code), role & ON_BEAT != 0, is_last, _is_among(_STRONG, following),
                is_triple, promotion,
            )  # fmt: skip
            # `Heav'n` loses a syllable inside a line. That of `glorious` is only hurried over.
            is_lost = (
                (change_of(code) == OFTEN_LOST) & _is_among(_MAINS, before[lane]) & (not is_last)
            )
            is_silent = (role & SKIPPED != 0) & (is_lost | (change_of(code) == ADDS_ONE))
            roles[lane] = 0 if is_silent else role + IS_READ + IS_STRESSED * is_stressed


@inlined
def _is_among(kinds: int, code: int) -> bool:
    return bool(narrow(1 << prominence_of(code)) & kinds)


@inlined
def _is_stressed(
    kind: int, on_beat: bool, is_last: bool, before_strong: bool, is_triple: bool, promotion: bool
) -> bool:
    """Each rule is a set of classes, so that none needs a branch."""
    slight = 0 if is_triple | is_last else 1 << pr.FUNCTION | 1 << pr.WEAK_APART
    never = 1 << pr.WEAK | (0 if is_last else 1 << pr.CLITIC)
    # A triple metre runs over its offbeats.
    always = (_STRONG if promotion else _STRONG | _MAINS) & ~(is_triple << pr.CONTENT)
    promoted = ~never & (0xFFFF if promotion else (1 << pr.MAIN) - 1)
    promoted = promoted & ~slight if before_strong else promoted
    return _is_among(always | promoted if on_beat else always, kind)


@step
def has_choices(block: Block, flags: Ints) -> None:
    """Flag the lines in which a beat falls on the stress of a word's other pronunciation."""
    assert has_lanes(block)
    for lane in range(LANES):
        flags[lane] = 0
    for at in range(block.size):
        for lane in range(LANES):
            is_other = prominence_of(block.codes[at, lane]) == pr.OTHER_MAIN
            flags[lane] |= is_other & (block.roles[at, lane] & ON_BEAT != 0)


@step
def move_stresses(block: Block, lane: int, position: Ints) -> None:
    """Take those pronunciations, if the usual stress is off the beat.

    `position` is that of the tokens from the line's start on.
    """
    codes, roles, token, end = block.codes[:, lane], block.roles[:, lane], 0, 0
    while end < block.size:
        first = end
        for _ in range(position[token + 1] - position[token]):
            end += 1
            end += end < block.size and change_of(codes[end]) == ADDS_ONE
        token += 1
        for at in range(first, end):
            if prominence_of(codes[at]) != pr.OTHER_MAIN or not roles[at] & ON_BEAT:
                continue
            for usual in range(first, end):
                if _is_among(_MAINS, codes[usual]) and not roles[usual] & ON_BEAT:
                    codes[usual] += pr.WEAK - prominence_of(codes[usual])
                    codes[at] += pr.MAIN - pr.OTHER_MAIN
                    break
