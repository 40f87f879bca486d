from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from ...common.batch.job.spec import Argument, Attachment, Inputs, Option, OrName
from ...common.batch.storage.paths import is_local, to_path
from ...common.batch.tables.layout import Layout
from ...common.learning.models.folder import ENCODER_FILES
from ...common.learning.models.layouts import LabelFromFilename, style_layout
from ...common.learning.training.stages import TrainSpec


class StyleSpec(TrainSpec):
    catalog: Annotated[Inputs, Argument("CATALOG...")] = Field(
        min_length=1, description="Files, folders or patterns of songs."
    )
    label: Annotated[str | None, Option("COLUMN")] = Field(
        default=None,
        min_length=1,
        description="The column to learn. With --label-from-filename, what to call the label.",
    )
    label_from_filename: LabelFromFilename = False
    method: Literal["linear", "bayes"] = Field(
        default="linear", description="Logistic regression, or multinomial Naive Bayes on words."
    )
    encoder: Annotated[str | None, Option("NAME"), Attachment, OrName] = Field(
        default=None,
        description="Add a pretrained encoder: a folder, or a name to download from Hugging Face, "
        "such as Xenova/all-MiniLM-L6-v2.",
    )

    @field_validator("encoder", mode="before")
    @classmethod
    def _folder_or_name(cls, name: object) -> object:
        if not (name and isinstance(name, str | Path)):
            return name
        is_folder = Path(name).expanduser().is_dir() or not is_local(str(name))
        return to_path(name) if is_folder else name

    @model_validator(mode="after")
    def _has_label(self) -> Self:
        if not (self.label or self.label_from_filename):
            raise ValueError("give --label COLUMN, or --label-from-filename")
        if self.encoder and self.method == "bayes":
            raise ValueError("Naive Bayes counts words, and can use no encoder")
        return self

    def attachments(self) -> list[str]:
        """The files of an encoder that is given as a folder."""
        if self.encoder and (Path(self.encoder).is_absolute() or not is_local(self.encoder)):
            return [f"{self.encoder}/{name}" for name in ENCODER_FILES.values()]
        return []

    def layout(self) -> Layout:
        return style_layout(self.label_from_filename).choosing(self.column)
