"""One declaration of an option in; its flag, config key, keyword and help out."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

# Ways of saying one thing, of which a run takes one: each way is the set of options that use it.
Alternatives = tuple[frozenset[str], ...]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def option(
    default: Any,
    group: str,
    text: str,
    *,
    metavar: str | None = None,
    short: str | None = None,
    recorded: bool = True,
    writes: Literal["replace", "new"] | None = None,
    succeeds: str | None = None,
    **constraints: Any,
) -> Any:
    """Declare an option. `recorded` ones affect the numbers, so the report's config holds them.

    A FILE is an input unless the run `writes` it: over an old file, or only as a new one unless
    --overwrite is given. It may then also be the input that it `succeeds`. PATHS are inputs.
    """
    extra = {
        "group": group,
        "metavar": metavar,
        "short": short,
        "recorded": recorded,
        "writes": writes,
        "succeeds": succeeds,
    }
    return Field(default, description=text, json_schema_extra=dict(extra), **constraints)


def choices(annotation: Any) -> list[str]:
    """The words that an option may be, if it is one of a few."""
    literals = [part for part in (annotation, *get_args(annotation)) if get_origin(part) is Literal]
    return [word for literal in literals for word in get_args(literal)]


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",")]
    return [value] if isinstance(value, int | float) else value


def _not_a_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a number, not true or false")
    return value


Number = Annotated[float, BeforeValidator(_not_a_truth_value)]
Whole = Annotated[int, BeforeValidator(_not_a_truth_value)]
Name = Annotated[str, Field(min_length=1)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_as_list), Field(min_length=1)]
Numbers = Annotated[tuple[Number, ...], BeforeValidator(_as_list), Field(min_length=1)]


class Options(BaseModel):
    """A frozen, validated set of options. A validator refuses a combination with InputError."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    # A flag from one alternative displaces a config file's options from the others.
    alternatives: ClassVar[tuple[Alternatives, ...]] = ()
    # The few options that most runs need. Help leads with them.
    essentials: ClassVar[tuple[str, ...]] = ()

    @field_validator("*", mode="before")
    @classmethod
    def _choice_in_any_case(cls, value: Any, info: ValidationInfo) -> Any:
        words = choices(cls.model_fields[info.field_name or ""].annotation)
        return value.lower() if isinstance(value, str) and value.lower() in words else value

    @classmethod
    def names(cls) -> list[str]:
        """The config keys and keywords."""
        return [cls.key(name) for name in cls.model_fields]

    @classmethod
    def key(cls, name: str) -> str:
        return cls.model_fields[name].alias or name

    @classmethod
    def is_switch(cls, name: str) -> bool:
        return cls.model_fields[name].annotation is bool

    @classmethod
    def explained(cls, name: str) -> str:
        """An option's description, with its choices and its default."""
        field = cls.model_fields[name]
        text, words = field.description or "", choices(field.annotation)
        if words and all(word.replace("-", "").isalpha() for word in words):
            text += f" One of: {', '.join(words)}."
        if isinstance(field.default, str | int | float) and not cls.is_switch(name):
            text += f" Default: {field.default}."
        return text

    @classmethod
    def file_names(cls) -> list[str]:
        kinds = ("FILE", "PATHS")
        return [name for name in cls.model_fields if cls.about(name)["metavar"] in kinds]

    @classmethod
    def about(cls, name: str) -> Mapping[str, Any]:
        extra = cls.model_fields[name].json_schema_extra
        assert isinstance(extra, dict)
        return extra

    def files(self, name: str) -> tuple[Any, ...]:
        """The paths, or the DataFrames in their place, that a FILE or PATHS option holds."""
        value = getattr(self, name)
        return value if isinstance(value, tuple) else () if value is None else (value,)

    def needs_data(self) -> bool:
        """False if these options leave the command nothing to read."""
        return True

    def given(self, *names: str) -> list[str]:
        """The flags among `names` that are set to something."""
        values = ((name, getattr(self, name)) for name in names)
        return [flag(name) for name, value in values if value is not None and value is not False]

    def recorded(self) -> dict[str, Any]:
        """The report's `config`: what affects the numbers, in a form that repeats the run."""
        names = {name for name in type(self).model_fields if self.about(name)["recorded"]}
        # A DataFrame that stood in for a file cannot be written down.
        names -= {
            name
            for name in self.file_names()
            if not all(isinstance(file, Path) for file in self.files(name))
        }
        return self.model_dump(mode="json", include=names, exclude_none=True, by_alias=True)
