"""What to tell an author: a dialect that can't be built here, or a flaw that explains a failure."""

import re

from msgspec import Struct

from arena.messages import Message, msg, translatable
from arena.referees.programs.dialects.c_family import MISSING_RETURN
from arena.referees.programs.dialects.sources import Sources
from arena.referees.programs.languages.host_languages import languages_file
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import CPP, CSHARP, PASCAL, PYTHON, C

MAX_HINTS = 4


class _Symptom(Struct, frozen=True):
    languages: tuple[Language, ...]
    pattern: str
    """For the main source's code. Its named groups are the message's fields."""
    message: str
    unless: str = ""
    dialects: tuple[str, ...] | None = None


_PYTHON_2_NAMES = r"(?<![\w.])(?P<name>raw_input|xrange|unichr)\s*\("
_INLINE_VAR = r"\bfor\s+var\b|\bvar\s+[\w, ]{1,99}(?::\s*\w+\s*)?:="
_WITH_SHORT_TYPES = ("", "Turbo Pascal")
_NOT_LATIN = translatable(
    "Outside its strings and comments, it has a letter that isn't Latin: check the keyboard layout,"
    " and write names in Latin letters."
)

# The first that matches is shown with a build's errors.
_FOREIGN = (
    _Symptom(
        (PYTHON,),
        r"(?m)(?:^|:)[ \t]*print[ \t]+(?![ \t(=.,)])|^[ \t]*except[ \t]+[\w.]+[ \t]*,[ \t]*\w+:|<>"
        rf"|\b\d+L\b|{_PYTHON_2_NAMES}",
        translatable(
            "This is Python 2, and arena runs Python 3: write print(x), input() and range(), and"
            " // to divide whole numbers."
        ),
    ),
    _Symptom(
        (PASCAL,),
        rf"(?is)\A(?=.*\{{\$apptype).*(?:{_INLINE_VAR})",
        translatable(
            "This is Delphi 10.3 or later, whose inline variables Free Pascal lacks: declare them"
            " in a var section before begin."
        ),
    ),
    _Symptom(
        (PASCAL,),
        rf"(?i){_INLINE_VAR}|\A\s*##|\bread(?:ln)?(?:integer|real|string|arr\w+|int64)\d?\b"
        r"|\bprintln\b|\bforeach\b|\bloop\s+\w+\s+do\b|\b(?:graph|graphwpf|crt)abc\b|\bbiginteger\b"
        r"|:=\s*new\s+\w|\.(?:print|tointegers?|towords)\b|\w\s*->|\bbegin\s+var\b"
        r"|(?:;|\b(?:begin|do|then|else))\s*\([\w\s\[\].]{1,99},[^()]{1,99}\)\s*:="
        r"|(?s:\A(?!.*\b(?:procedure|function)\s+print\b).*\bprint\s*\()",
        translatable(
            "This is PascalABC.NET, which Free Pascal can't build: declare variables before begin"
            " and use read and writeln, or ask the host to add its compiler to {languages}."
        ),
        unless=r"(?i)\{\$mode\b",
    ),
    _Symptom(
        (PASCAL,),
        r"(?i)\buses\b[^;]{0,200}\b(?P<name>graph|forms|dialogs)\b",
        translatable(
            "This is Turbo Pascal or Delphi with graphics: remove the unit {name}, and read and"
            " write plain text."
        ),
    ),
    _Symptom(
        (PASCAL, C, CPP),
        r"(?i)\b_{0,2}asm\b(?!\s*(?:volatile|\())",
        translatable(
            "This has assembler for a 32-bit DOS or Windows compiler: write that part in the"
            " program's own language."
        ),
    ),
    _Symptom(
        (CPP,),
        r"\busing\s+namespace\s+System\b|<vcl\.h>",
        translatable(
            "This is C++/CLI or C++Builder: make it a plain console program that uses cin and cout."
        ),
    ),
    _Symptom(
        (C,),
        r"\busing\s+namespace\b|<iostream>|\bstd::",
        translatable("This is C++ in a file that ends in .c: rename it to end in .cpp."),
    ),
    _Symptom(
        (CSHARP,),
        r"\brecord\s+\w|\bswitch\s*\{|\bnew\s*\(|\[\^|\w\.\.\w|\bis\s+not\b|\?\?=|\bPriorityQueue<"
        r"|\busing\s+var\b|(?s:\A(?!.*\b(?:Main\s*\(|class\b|struct\b)))",
        translatable(
            "This is C# 8 or later, and Mono builds C# 7: put the code in a class with a static"
            " Main, and do without local functions, records, ranges and switch expressions."
        ),
    ),
    # A byte that isn't UTF-8 is held as a surrogate. gcc takes any letter in UTF-8.
    _Symptom((PASCAL,), "[А-яЁё\udcc0-\udcff]", _NOT_LATIN),
    _Symptom((C, CPP), "[\udcc0-\udcff]", _NOT_LATIN),
)

_IN_THE_SOURCE = (
    _Symptom(
        (PASCAL,),
        r"(?i)(?::|\bof|=)\s*string\s*[;)]",
        translatable(
            "In this dialect of Pascal a string holds only 255 characters. For longer ones, write"
            " ansistring, or start the program with {{$mode delphi}}."
        ),
        unless=r"(?i)\{\$(?:[^}]{0,99},)?h\+|\{\$longstrings\s+on|\{\$mode\s+delphi",
        dialects=_WITH_SHORT_TYPES,
    ),
    _Symptom(
        (PASCAL,),
        r"(?i)(?::|\bof)\s*integer\b",
        translatable(
            "In this dialect of Pascal an integer holds only up to 32,767. For larger numbers,"
            " write longint, or start the program with {{$mode delphi}}."
        ),
        unless=r"(?i)\{\$mode\s+(?:delphi|objfpc)|\binteger\s*=",
        dialects=_WITH_SHORT_TYPES,
    ),
    _Symptom(
        (PYTHON,),
        _PYTHON_2_NAMES,
        translatable(
            "{name} is from Python 2, and arena runs Python 3: write input(), range() and chr()."
        ),
        unless=r"\b(?:raw_input|xrange|unichr)\s*=|\bdef\s+(?:raw_input|xrange)\b|\bNameError\b",
    ),
)

_GCC_WARNING = r"(?m)^(?P<file>.+?):(?P<line>\d+):\d+: warning: "
_FPC_WARNING = r"(?m)^(?P<file>.+?)\((?P<line>\d+),\d+\) Warning: "
_IN_THE_OUTPUT = {
    MISSING_RETURN: translatable(
        "{file}, line {line}: the function {function} can end without a return."
    ),
    _GCC_WARNING + r"format '(?P<format>[^']+)' expects argument of type": translatable(
        "{file}, line {line}: {format} doesn't suit the type of its argument. Here a long has"
        " 64 bits, and takes %ld."
    ),
    _GCC_WARNING + r"iteration \d+ invokes undefined": translatable(
        "{file}, line {line}: this loop runs past the end of an array, or overflows a number."
    ),
    _GCC_WARNING + r"'(?P<name>[^']+)' is used uninitialized": translatable(
        "{file}, line {line}: {name} is used before it is given a value."
    ),
    _FPC_WARNING + "Function result does not seem to be set": translatable(
        "{file}, line {line}: this function never sets its result."
    ),
    _FPC_WARNING + 'Local variable "(?P<name>\\w+)" does not seem to be init': translatable(
        "{file}, line {line}: {name} is used before it is given a value."
    ),
}


def foreign_dialect(language: Language, sources: Sources) -> tuple[Message, ...]:
    """For a source that didn't build: the dialect that it seems to be in, if any."""
    # A string's place is marked, since `print "x"` must not read as a bare `print`.
    code = re.sub(
        sources.comments_and_strings,
        lambda found: "''" if found[0].endswith(("'", '"')) and found[0][0] != "#" else " ",
        sources.texts[sources.main],
    )
    return _matching(_FOREIGN, language, code, "")[:1]


def hints(language: Language, dialect: str, sources: Sources, output: str) -> tuple[Message, ...]:
    """For a source that built: what may explain a crash or a wrong answer."""
    found = []
    for pattern, message in _IN_THE_OUTPUT.items():
        for warning in re.finditer(pattern, output):
            functions = re.findall(
                r"In [\w ]+ '(?:[^'(]* )?([^'( ]+)[(']", output[: warning.start()]
            )
            fields = warning.groupdict() | {"function": "".join(functions[-1:])}
            remark = msg(message, **fields)
            if fields["file"].removeprefix("./") in sources.texts and remark not in found:
                found.append(remark)
    in_source = _matching(_IN_THE_SOURCE, language, sources.main_code, dialect)
    return (*in_source, *found[:MAX_HINTS])


def _matching(
    symptoms: tuple[_Symptom, ...], language: Language, code: str, dialect: str
) -> tuple[Message, ...]:
    return tuple(
        msg(symptom.message, languages=languages_file(), **found.groupdict(""))
        for symptom in symptoms
        if language.name in [each.name for each in symptom.languages]
        if symptom.dialects is None or dialect in symptom.dialects
        if (found := re.search(symptom.pattern, code))
        if not (symptom.unless and re.search(symptom.unless, code))
    )
