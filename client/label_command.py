"""The `label` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..common.batch.storage.paths import reaching, to_path
from .terminal import counted, say

if TYPE_CHECKING:
    from ..jobs.label.questions import Question

_ANSWERS = {name: word for word in "yes no skip undo quit".split() for name in (word, word[0])}


def label(
    groups: Annotated[
        list[str], typer.Argument(metavar="GROUPS...", help="Rhyme groups, as lookup writes them.")
    ],
    out: Annotated[
        str, typer.Option("--out", "-o", metavar="OUT", help="The pairs. It is added to.")
    ] = "labels.csv",
    catalog: Annotated[
        list[str] | None,
        typer.Option("--catalog", metavar="CATALOG", help="Songs to take phrases from."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N")] = 0,
) -> None:
    """Say yourself which candidates rhyme, and get pairs for train rhyme."""
    from ..jobs.label.label_file import open_label_file
    from ..jobs.label.questions import Question, pair_key, questions, read_groups, read_lines

    groups, songs = list(map(to_path, groups)), list(map(to_path, catalog or []))
    with reaching(out), open_label_file(to_path(out), groups + songs) as answers:
        known = read_groups(groups, seed)
        sides = (answers.rows[side].fill_null("").to_pylist() for side in "ab")
        new = questions(known, read_lines(songs), set(map(pair_key, *sides)), seed)
        say(f"{out} has {counted(len(answers.rows), 'answer')}. Each new one is saved at once.")
        waiting: list[Question] = []
        while question := waiting.pop() if waiting else next(new, None):
            answer = _ask(question)
            if answer == "quit":
                break
            if answer in ("yes", "no"):
                answers.add(question.word, question.candidate, answer == "yes")
            elif answer == "undo":
                waiting.append(question)
                if len(answers.rows):
                    word, candidate = answers.take_back()
                    waiting.append(
                        Question(word, known[word].rhymes if word in known else [], candidate)
                    )
        else:
            say("There are no more candidates.")
        say(f"{counted(len(answers.rows), 'answer')} in {out}")


def _ask(question: "Question") -> str:
    say("")
    say(f"Group:     {', '.join([question.word, *question.rhymes])}")
    say(f"Candidate: {question.candidate}")
    while True:
        try:
            typed = input("Does it rhyme? [y]es, [n]o, [s]kip, [u]ndo, [q]uit: ")
        except (EOFError, KeyboardInterrupt):
            say("")
            return "quit"
        if answer := _ANSWERS.get(typed.strip().lower()):
            return answer
