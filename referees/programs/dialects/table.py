"""The dialects of each language, and the repairs that a compiler's complaints call for."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from arena.referees.programs.dialects import c_family, other_languages
from arena.referees.programs.dialects.sources import Sources, without_stray_characters
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import CPP, CSHARP, JAVA, KOTLIN, PASCAL, C


class Dialect(Struct, frozen=True, kw_only=True):
    name: str = ""
    """Empty for the language's usual one."""
    suffix: str = ""
    declared: str = ""
    """A pattern for the main source's code. With it or `suffix`, the dialect is tried first."""
    mentioned: str = ""
    """The same, for the whole text of any source."""
    fallback: bool = True
    """Whether it is tried on a source that doesn't declare it, once the usual one has failed."""
    options: str = ""
    support: tuple[str, ...] = ()
    """Files in building/shims/ that the compiler finds in `.arena/`."""
    shims: tuple[str, ...] = ()
    """Files from there that are compiled along."""
    rewrite: Callable[[Sources], Sources] = lambda sources: sources
    target: str = ""
    """Takes the place of the language's."""

    def is_declared(self, sources: Sources) -> bool:
        texts = sources.texts.values()
        return bool(
            (self.suffix and sources.main.lower().endswith(self.suffix))
            or (self.declared and re.search(self.declared, sources.main_code))
            or (self.mentioned and any(re.search(self.mentioned, text) for text in texts))
        )


class Repair(Struct, frozen=True):
    """A change that is made only once the compiler has tried the source as it is."""

    change: Callable[[Sources, str], Sources]
    dialect: str = ""
    """The name to give a source that needed it, if its dialect has none."""
    after_success: bool = False
    """Whether it changes a source that builds, and not one with errors."""


_WINDOWS = Dialect(
    name="Visual C++/MinGW",
    mentioned=rf"{c_family.WINDOWS_ONLY}|\bgets\s*\(",
    options="-include .arena/windows.h -fpermissive",
    support=("windows.h",),
    rewrite=c_family.from_windows,
)


def _older(name: str, options: str) -> Dialect:
    return replace(_WINDOWS, name=name, mentioned="", options=f"{_WINDOWS.options} {options}")


_OTHER_MODE = r"\{\$mode\s+(?!delphi)"

_DIALECTS = {
    C.name: (
        _WINDOWS,
        # gnu89 would let `main` end with any exit code, so only its rules of linking are taken.
        _older("C89", "-fgnu89-inline -fcommon"),
    ),
    CPP.name: (
        replace(
            _older("Visual C++ 6", "-std=gnu++98 -include .arena/no_namespaces.h"),
            mentioned=r"<(?:iostream|fstream)\.h>",
            fallback=False,
            support=("windows.h", "no_namespaces.h"),
        ),
        replace(
            _older("gcc 3", "-std=gnu++98 -include .arena/min_max.h"),
            declared=r"[<>]\?",
            fallback=False,
            support=("windows.h", "min_max.h"),
            rewrite=c_family.from_gcc_3,
        ),
        _WINDOWS,
        _older("C++14", "-std=gnu++14"),
        _older("C++98", "-std=gnu++98"),
    ),
    PASCAL.name: (
        Dialect(
            name="Delphi",
            suffix=".dpr",
            declared=rf"(?is)\A(?!.*{_OTHER_MODE}).*\{{\$(?:apptype|mode\s+delphi|m..stacksize)",
            options="-Mdelphi -Faarena_delphi",
            support=("arena_delphi.pas",),
            rewrite=other_languages.from_delphi,
        ),
        Dialect(name="Object Pascal", options="-Mobjfpc -Sh"),
        Dialect(name="Turbo Pascal", options="-Mtp"),
    ),
    JAVA.name: (
        Dialect(
            name="Java 25",
            declared=r"(?s)\A(?!.*\bstatic\b[\w\s]{1,99}\bmain\s*\(\s*[^\s)]).*\bvoid\s+main\s*\(",
            options="-sourcepath .:.arena",
            support=("IO.java",),
            shims=("ArenaMain.java",),
            rewrite=other_languages.from_compact_java,
            target="-cp . ArenaMain {class}",
        ),
    ),
    CSHARP.name: (Dialect(name="C# 10", rewrite=other_languages.from_new_csharp),),
    KOTLIN.name: (
        Dialect(
            name="Kotlin 1.6",
            declared=r"(?s)\A(?!.*\bfun\s+readln\b).*(?:\breadln|\.(?:m..OrNull|sumOf|code)\b"
            r"|\.(?:digitToInt|lowercase|uppercase)\()",
            fallback=False,
            shims=("newer.kt",),
        ),
    ),
}

_C_REPAIRS = (
    Repair(c_family.with_missing_includes, _WINDOWS.name),
    Repair(c_family.with_clashing_names_changed, _WINDOWS.name),
)
_WINDOWS_NUMBERS = Repair(c_family.with_windows_numbers, after_success=True)
_REPAIRS = {
    C.name: (*_C_REPAIRS, _WINDOWS_NUMBERS),
    CPP.name: (
        *_C_REPAIRS,
        Repair(c_family.with_implicit_int, "Visual C++ 6"),
        Repair(c_family.with_const_comparators, "C++14"),
        Repair(c_family.with_missing_returns, after_success=True),
        _WINDOWS_NUMBERS,
    ),
    PASCAL.name: (Repair(other_languages.with_math_unit),),
}


def dialects_to_try(language: Language, sources: Sources) -> list[Dialect]:
    """Those that the source declares, then the usual one, then the rest."""
    rows = _DIALECTS.get(language.name, ())
    declared = [row for row in rows if row.is_declared(sources)]
    return [*declared, Dialect(), *(row for row in rows if row.fallback and row not in declared)]


def repairs(language: Language) -> tuple[Repair, ...]:
    return (Repair(without_stray_characters), *_REPAIRS.get(language.name, ()))
