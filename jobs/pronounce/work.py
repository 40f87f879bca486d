"""The part that pronounces some words."""

from collections import Counter

import pyarrow as pa

from ...common.batch.job.facts import Facts
from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import REJECTS, load_table, save_rows
from ...common.learning.models.user_lexicon import english_with
from ...common.lyrics.languages.english.ipa import to_ipa
from ...common.lyrics.languages.lexicon import KNOWN
from .spec import PronounceSpec

_MOST_CHOICES = 6


def pronounce(spec: PronounceSpec, piece: Json, context: Context) -> Counts:
    table = load_table(context, piece["part"], piece["file"])
    lexicon = english_with(spec.lexicon).lexicon()
    words = table["word"].to_pylist()
    variants = [list(map(to_ipa, lexicon.pronunciations(word))) or [""] for word in words]
    is_known = (lexicon.listed(words)["traits"] & KNOWN != 0).tolist()
    said = [own[0] for own in variants]
    sources = ["dictionary" if known else "guess" for known in is_known]
    failures = Counter[str]()
    if spec.llm:
        from .llm import LlmPronouncer

        llm = LlmPronouncer(context, spec.refresh)

        def ask(index: int) -> str:
            if is_known[index]:
                return llm.choose(words, index, variants[index][:_MOST_CHOICES])
            return llm.transcribe(words[index])

        unsure = [n for n, own in enumerate(variants) if len(own) > 1 or not is_known[n]]
        for index, answer in zip(unsure, llm.client.each(unsure, ask), strict=True):
            if isinstance(answer, str):
                said[index], sources[index] = answer, "llm"
            else:
                failures[f"no usable LLM reply ({answer})"] += 1
    texts = {"ipa": said, "source": sources}
    columns = {name: pa.array(cells, pa.string()) for name, cells in texts.items()}
    rows = pa.table({"word": table["word"], **columns, "uses": table["uses"]})
    facts: Facts = {"outcomes": failures}
    if spec.text:
        facts["answer"] = " ".join(ipa or "?" for ipa in said)
    return save_rows(context, rows, REJECTS.empty_table())._replace(facts=facts)
