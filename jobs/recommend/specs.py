from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ...common.batch.job.spec import Assignments, Inputs, Option
from ...common.batch.tables.layout import OTHER, SONGS, Layout, assignments, plain
from ...common.batch.tables.stages.definitions import Encoding, RowsSpec
from ...common.errors import InputError

_USER = ["user_id", "user", "listener_id", "listener"]
_ITEM = ["item_id", "item", "song_id", "track_id"]
_COUNT = ["plays", "play_count", "count", "listens", "listen_count", "streams", "weight"]
_LAYOUTS = {
    "items": Layout(
        {"id": [*_ITEM, "id"], "lyrics": SONGS.roles["lyrics"]}, ["id"], 1_000_000, numbers=[OTHER]
    ),
    "plays": Layout(
        {"user": _USER, "item": _ITEM, "plays": _COUNT},
        ["user", "item"],
        1000,
        20_000,
        numbers=["plays"],
        counts=["plays"],
    ),
    "profiles": Layout({"user": _USER}, ["user"], 1000, numbers=[OTHER]),
}
Method = Literal["auto", "popular", "cosine", "weighted", "content", "collaborative", "hybrid"]


class ListeningSpec(RowsSpec):
    items: Annotated[Inputs, Option("TABLE")] = Field(
        min_length=1, description="item_id, and any of lyrics, numbers, categories and a|b tags."
    )
    plays: Annotated[Inputs, Option("TABLE")] = Field(
        min_length=1, description="user_id, item_id and plays. Without plays, a row is one play."
    )
    weights: Literal["svm", "xgboost"] = Field(
        default="svm", description="How a listener's feature weights are learnt."
    )
    column: Annotated[Assignments, Option("ROLE=NAME")] = Field(
        default=[],
        description="Which column holds the items' id or lyrics, or the user, item or plays.",
    )
    encoding: Encoding = None

    def layouts(self) -> dict[str, Layout]:
        chosen = [(plain(role), name) for role, name in assignments(self.column, "column")]
        roles = [role for name in ("items", "plays") for role in _LAYOUTS[name].roles]
        if unknown := {role for role, _ in chosen} - set(roles):
            raise InputError(f"--column cannot set {min(unknown)}, only {', '.join(roles)}")
        layouts = dict(_LAYOUTS)
        for table in ("items", "plays"):
            own = [f"{role}={name}" for role, name in chosen if role in layouts[table].roles]
            layouts[table] = layouts[table].choosing(own)
        return layouts


class ProfilesSpec(ListeningSpec):
    shrink: bool = Field(
        default_factory=lambda: True,
        description="Draw each listener's weights toward everyone's. Default: do.",
    )


class RecommendSpec(ListeningSpec):
    k: Annotated[int, Option("N", "-k")] = Field(
        default=10, ge=1, le=10_000, description="Items for each listener."
    )
    method: Method = Field(default="auto", description="auto picks the best on held-out plays.")
    profiles: Annotated[Inputs, Option("TABLE")] = Field(
        default=[], description="For cosine and weighted: what profiles wrote for the same items."
    )
    new_only: bool = Field(default=False, description="Rank only items that have no plays.")
    explain: bool = Field(
        default=False, description="Add the played item and the features that count most."
    )
    evaluate: bool = Field(
        default=False, description="Write every method's figures on held-out plays instead."
    )
    seed: Annotated[int, Option("N")] = Field(
        default=0, ge=0, lt=2**31, description="Decides which plays are held out."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.new_only and self.method in ("popular", "collaborative"):
            raise ValueError(f"--method {self.method} knows only plays, and new items have none")
        if self.profiles and self.evaluate:
            raise ValueError("--evaluate builds its own profiles, without the held-out plays")
        if self.profiles and self.method not in ("auto", "cosine", "weighted"):
            raise ValueError("--profiles is for --method cosine or weighted")
        return self
