"""Asks an OpenAI-compatible chat endpoint how words sound."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import BaseModel, Field

from ...common.batch.http.client import ServiceClient
from ...common.batch.http.services import LanguageModel
from ...common.batch.http.transport import RequestError, Response
from ...common.batch.job.job import Context
from ...common.errors import InputError
from ...common.lyrics.languages.language import Language
from ...common.lyrics.languages.registry import DEFAULT

# Stored answers are keyed by their prompts, so a change of wording has them all asked again.
_TRANSCRIBE = (
    "The user sends JSON with a word from English song lyrics. Say how an American singer "
    'pronounces it, in broad IPA with stress marks. Reply with JSON only: {"ipa": "…"}'
)
_CHOOSE = (
    "The user sends JSON with a phrase, one of its words with its position counted from 1, and "
    "that word's pronunciations. Pick the one that the word has in this phrase. Reply with JSON "
    'only, copying it exactly: {"ipa": "…"}'
)

_PATH = "/chat/completions"
_MODERATED = re.compile(r"content.?(?:filter|policy)|moderation", re.I)


class _Message(BaseModel):
    content: str = Field(max_length=20_000)


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class _Transcription(BaseModel):
    ipa: str = Field(max_length=200)


class LlmPronouncer:
    """A refused prompt or an invalid reply raises `RequestError`, and is not cached."""

    def __init__(self, context: Context, refresh: bool) -> None:
        self._service = LanguageModel.read()
        self.client = ServiceClient(self._service, context, refresh)

    def transcribe(self, word: str, language: Language) -> str:
        task = _TRANSCRIBE
        if language.code != DEFAULT.code:
            task = task.replace(DEFAULT.name, language.name).replace("an American", "a native")
        # A sentence, too, can consist of IPA's letters, but it has far more syllables.
        return self._ask(
            task, {"word": word}, language, lambda ipa: ipa.count(".") <= 2 * len(word)
        )

    def choose(
        self, words: Sequence[str], index: int, choices: Sequence[str], language: Language
    ) -> str:
        question = {"phrase": " ".join(words), "word": words[index], "position": index + 1}
        return self._ask(
            _CHOOSE, question | {"pronunciations": choices}, language, choices.__contains__
        )

    def _ask(
        self, task: str, question: dict[str, Any], language: Language, fits: Callable[[str], bool]
    ) -> str:
        def parse(response: Response) -> str:
            if _is_refusal(response):
                # Servers use the same statuses for a bad prompt as for a bad model or account.
                # Unless the error names a content filter, a harmless prompt shows which it is.
                if not _MODERATED.search(str(response.error)):
                    probe = self._prompt(_TRANSCRIBE, {"word": "table"})
                    self.client.post(_PATH, probe, self._stop_if_refused, cache=False)
                raise RequestError(self._service.describe(response))
            try:
                text = _Completion.model_validate_json(response.body).choices[0].message.content
                # Models like to wrap their JSON in a fence or a sentence.
                inside = text[text.rindex("{") : text.rindex("}") + 1]
                ipa = _Transcription.model_validate_json(inside).ipa
                ipa = language.to_ipa(language.from_ipa(ipa))
            except ValueError:
                raise RequestError("no JSON with valid IPA") from None
            if not fits(ipa):
                raise RequestError("not this word")
            return ipa

        return str(self.client.post(_PATH, self._prompt(task, question), parse))

    def _prompt(self, task: str, question: dict[str, Any]) -> dict[str, Any]:
        messages = [
            {"role": "system", "content": task},
            {"role": "user", "content": json.dumps(question, ensure_ascii=False)},
        ]
        model = {"model": self._service.model} if self._service.model else {}
        return model | {"messages": messages}

    def _stop_if_refused(self, response: Response) -> None:
        if not _is_refusal(response):
            return
        reason = f"refuses every prompt ({self._service.describe(response)})"
        if response.status in (200, 403):
            raise self.client.fatal(f"{reason}: {self._service.auth_hint}")
        raise InputError(
            f"the LLM {reason}: check VERSEMILL_LLM_MODEL, and that VERSEMILL_LLM_URL is the "
            "API's root, which mostly ends in /v1"
        )


def _is_refusal(response: Response) -> bool:
    """OpenRouter sends an error with status 200 once the model has started."""
    return response.status != 200 or (b'"choices"' not in response.body and bool(response.error))
