"""Prints a song with its rhymes marked."""

from ..common.contract.job import Json
from .terminal import harmless

# Okabe and Ito's colours, which colour-blind readers can tell apart, behind black text.
_COLOURS = ["#e69f00", "#56b4e9", "#f0e442", "#009e73", "#cc79a7", "#bbbbbb", "#d55e00"]
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def print_song(song: Json) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, soft_wrap=True)
    has_colour = console.color_system is not None and not console.no_color
    console.print(Text(harmless(song["title"]), "bold"))
    width, starts = max(map(len, song["scheme"])), set(song["stanza_starts"])
    for number, pieces in enumerate(song["lines"]):
        line = Text("\n" * (number in starts) + f"{song['scheme'][number]:{width}}  ")
        for text, group in pieces if has_colour else [(song["plain"][number], 0)]:
            line.append(harmless(text), f"black on {_COLOURS[group % len(_COLOURS)]}" * bool(group))
            line.append(str(group or "").translate(_RAISED), "dim")
        console.print(line)
    console.print(Text("\n" + "\n".join(map(harmless, filter(None, song["figures"])))))
