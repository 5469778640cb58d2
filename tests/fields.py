"""The fields of a result, at every depth."""

from typing import get_args

from pydantic import BaseModel


def sections(annotation):
    """The kinds of record that a type holds directly."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from sections(argument)


def fields(kind, path=()):
    """Each field's path from the top of the report, with the kind of record that declares it."""
    for name, field in kind.model_fields.items():
        yield (*path, name), kind
        for section in sections(field.annotation):
            yield from fields(section, (*path, name))
