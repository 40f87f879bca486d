"""Asks an OpenAI-compatible chat endpoint how words sound."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field

from ...common.contract.job import Context
from ...common.errors import InputError
from ...common.http.client import ServiceClient
from ...common.http.services import LanguageModel
from ...common.http.transport import RequestError, Response
from ...common.lyrics.languages.english.ipa import from_ipa, to_ipa

_TRANSCRIBE = (
    "The user sends JSON with a word from English song lyrics. Say how an American singer "
    'pronounces it, in broad IPA with stress marks. Response with JSON only: {"ipa": "…"}'
)
_CHOOSE = (
    "The user sends JSON with a phrase, one of its words with its position counted from 1, and "
    "that word's pronunciations. Pick the one that the word has in this phrase. Response with JSON "
    'only, copying it exactly: {"ipa": "…"}'
)


class _Message(BaseModel):
    content: str = Field(max_length=20_000)


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class _Transcription(BaseModel):
    ipa: Annotated[str, Field(max_length=200), AfterValidator(lambda ipa: to_ipa(from_ipa(ipa)))]


class LlmPronouncer:
    """A reply that is not valid raises `RequestError`, and is not stored."""

    def __init__(self, context: Context, refresh: bool) -> None:
        self._service = LanguageModel.read()
        self.client = ServiceClient(self._service, context, refresh)

    def transcribe(self, word: str) -> str:
        # A sentence, too, can consist of IPA's letters, but it has far more syllables.
        return self._ask(_TRANSCRIBE, {"word": word}, lambda ipa: ipa.count(".") <= 2 * len(word))

    def choose(self, words: Sequence[str], index: int, choices: Sequence[str]) -> str:
        question = {"phrase": " ".join(words), "word": words[index], "position": index + 1}
        return self._ask(_CHOOSE, question | {"pronunciations": choices}, choices.__contains__)

    def _ask(self, task: str, question: dict[str, Any], fits: Callable[[str], bool]) -> str:
        def parse(reply: Response) -> str:
            if reply.status != 200:
                raise InputError(
                    f"the LLM answers with HTTP status {reply.status}: check VERSEMILL_LLM_MODEL, "
                    "and that VERSEMILL_LLM_URL is the API's root, which mostly ends in /v1"
                )
            try:
                text = _Completion.model_validate_json(reply.body).choices[0].message.content
                # Models like to wrap their JSON in a fence or a sentence.
                inside = text[text.rindex("{") : text.rindex("}") + 1]
                ipa = _Transcription.model_validate_json(inside).ipa
            except ValueError:
                raise RequestError("no JSON with valid IPA") from None
            if not fits(ipa):
                raise RequestError("not this word")
            return ipa

        messages = [
            {"role": "system", "content": task},
            {"role": "user", "content": json.dumps(question, ensure_ascii=False)},
        ]
        model = {"model": self._service.model} if self._service.model else {}
        return str(self.client.post("/chat/completions", model | {"messages": messages}, parse))
