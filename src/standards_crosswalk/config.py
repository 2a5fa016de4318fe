"""A study's settings, as config/config.yaml holds them."""

import codecs
import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    field_validator,
    model_validator,
)

from standards_crosswalk.errors import suggest

DEFAULT_MODEL = "ibm-granite/granite-embedding-small-english-r2"
DEFAULT_REVISION = "2ab6fa8ea2d674564defd37171ae19079b864b33"
DEFAULT_OPENAI_MODEL = "text-embedding-3-large"

T = TypeVar("T")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _file_safe(name: str) -> str:
    if not re.fullmatch(r"\w[\w. -]{0,79}", name):
        raise ValueError("a name takes up to 80 letters, digits, spaces, dots and dashes")
    return name


OneOrMore = Annotated[list[T], BeforeValidator(_listed), Field(min_length=1)]
Name = Annotated[str, AfterValidator(_file_safe)]
Column = Literal["id", "text", "domain", "grade", "subject", "context"]


class Settings(BaseModel, frozen=True, defer_build=True, coerce_numbers_to_str=True):
    """A section of the config. An unknown key is an error that suggests the nearest name."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, section: object) -> object:
        if isinstance(section, dict):
            for key in section:
                if key not in cls.model_fields:
                    raise ValueError(f"unknown key '{key}'; {suggest(str(key), cls.model_fields)}")
        return {} if section is None else section


class FrameworkSettings(Settings, frozen=True):
    """Where a framework is, and whatever its file leaves unsaid."""

    file: Path
    sheet: OneOrMore[str] | None = None
    columns: dict[Column, str | None] = {}
    where: dict[str, OneOrMore[str]] = {}
    strip: str | None = None
    grade: str | None = None
    subject: str | None = None
    level: Literal["leaf", "standard"] = "leaf"
    encoding: str = "utf-8"
    edits: Path | None = None

    @field_validator("strip")
    @classmethod
    def _is_pattern(cls, pattern: str | None) -> str | None:
        try:
            re.compile(pattern or "")
        except re.error as error:
            raise ValueError(f"not a regular expression ({error})") from None
        return pattern

    @field_validator("encoding")
    @classmethod
    def _is_encoding(cls, name: str) -> str:
        try:
            return codecs.lookup(name).name
        except LookupError:
            raise ValueError(f"unknown encoding '{name}'; try cp1252 or utf-16") from None


class CrosswalkSettings(Settings, frozen=True):
    """Every source mapped onto every target, with the grades and subjects that may meet."""

    source: OneOrMore[str]
    target: OneOrMore[str]
    grades: str | dict[str, OneOrMore[str]] = "same"
    subjects: dict[str, OneOrMore[str]] = {}

    @field_validator("grades")
    @classmethod
    def _is_scope(cls, scope: object) -> object:
        if isinstance(scope, str) and not re.fullmatch(r"same|at-or-below|within-\d+|any", scope):
            known = ["same", "at-or-below", "within-1", "any"]
            raise ValueError(f"unknown scope '{scope}'; {suggest(scope, known)}")
        return scope


class EmbeddingSettings(Settings, frozen=True):
    """What turns a text into a vector, and where vectors are kept."""

    provider: Literal["sentence-transformers", "openai"] = "sentence-transformers"
    model: str | None = None
    revision: str | None = None
    prompt: str | None = None
    dimensions: int | None = Field(default=None, ge=8)
    base_url: str | None = Field(default=None, pattern=r"^https?://")
    center: bool = True
    cache: Path = Path("cache")

    @model_validator(mode="before")
    @classmethod
    def _server_from_environment(cls, section: object) -> object:
        """Honour OPENAI_BASE_URL as the client would, but in the open, where the cache sees it."""
        if isinstance(section, dict) and section.get("provider") == "openai":
            server = section.get("base_url") or os.environ.get("OPENAI_BASE_URL") or None
            return section | {"base_url": server}
        return section

    @model_validator(mode="after")
    def _server_needs_openai(self) -> Self:
        if self.base_url and self.provider != "openai":
            raise ValueError("base_url is for a server; add 'provider: openai' or remove it")
        if self.base_url and re.search(r"//[^/]*@|\?", self.base_url):
            raise ValueError("base_url must hold no password or query; set OPENAI_API_KEY instead")
        return self


class SelectionSettings(Settings, frozen=True):
    """How each standard's picks are chosen."""

    method: Literal["forest", "stepwise"] = "forest"
    picks: int = Field(default=3, ge=1, le=50)
    seed: int = Field(default=0, ge=0)


class ReportSettings(Settings, frozen=True):
    """What the report says of itself."""

    title: str | None = None


class Config(Settings, frozen=True):
    """The whole of a study's config file."""

    frameworks: dict[Name, FrameworkSettings] = Field(min_length=1)
    crosswalks: list[CrosswalkSettings] = Field(min_length=1)
    embedding: EmbeddingSettings = Field(default_factory=EmbeddingSettings)
    selection: SelectionSettings = Field(default_factory=SelectionSettings)
    report: ReportSettings = Field(default_factory=ReportSettings)

    @model_validator(mode="after")
    def _crosswalks_name_frameworks(self) -> Self:
        for crosswalk in self.crosswalks:
            for name in crosswalk.source + crosswalk.target:
                if name not in self.frameworks:
                    remedy = suggest(name, self.frameworks)
                    raise ValueError(f"crosswalks: no framework is named '{name}'; {remedy}")
        return self
