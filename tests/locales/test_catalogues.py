"""Each catalogue is whole and current. `make translations` adds new messages to them."""

from string import Formatter

import pytest

from arena.locales import catalogues

each_catalogue = pytest.mark.parametrize("file", catalogues.FILES, ids=lambda file: file.parts[-3])


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def placeholders(text):
    """Each field's name, format and conversion."""
    return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}


def messages(catalogue):
    return [message for message in catalogue if message.id]


def test_russian_has_a_catalogue():
    assert "ru" in [file.parts[-3] for file in catalogues.FILES]


@each_catalogue
def test_no_entry_is_missing_or_obsolete(file):
    catalogue = catalogues.read(file)
    wanted = {tuple(forms(message.id)) for message in messages(catalogues.source_messages())}
    present = {tuple(forms(message.id)) for message in messages(catalogue)}
    assert sorted(wanted - present) == [], "missing"
    assert [*sorted(present - wanted), *catalogue.obsolete] == [], "obsolete"


@each_catalogue
def test_every_entry_is_translated_in_each_form(file):
    catalogue = catalogues.read(file)
    unfinished = [
        message.id
        for message in messages(catalogue)
        if message.fuzzy
        or not all(forms(message.string))
        or len(forms(message.string)) != (catalogue.num_plurals if message.pluralizable else 1)
    ]
    assert unfinished == []


@each_catalogue
def test_placeholders_match(file):
    mismatched = [
        (message.id, form)
        for message in messages(catalogues.read(file))
        for form in forms(message.string)
        if placeholders(form) != placeholders(forms(message.id)[-1])
    ]
    assert mismatched == []


@pytest.mark.parametrize("other", ["{m:,} {a!r}", "{n} {a!r}", "{n:,} {a}", "{n:,}"])
def test_a_placeholder_is_its_name_format_and_conversion(other):
    assert placeholders("{n:,} {a!r}") == placeholders("{a!r}: {n:,}") != placeholders(other)
