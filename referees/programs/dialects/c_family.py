"""Rewriting C and C++ that was written for Visual C++, MinGW or an older gcc."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from arena.referees.programs.dialects.sources import Edit, Sources, apply_edits, closing_brace

WINDOWS_HEADERS = (
    "stdafx|pch|targetver|sdkddkver|windows|conio|tchar|io|process|intrin|direct|dos|crtdbg"
)
WINDOWS_ONLY = (
    r"%[-+ #*.\d]{0,9}I(?:64|32)|\bvoid\s+(?:__cdecl\s+)?main\b|\b(?:__int64|_tmain)\b"
    rf'|\b[fs]?scanf_s\s*\(|[<"](?i:{WINDOWS_HEADERS})\.h[>"]'
)
_PORTED = (
    r"\b_{0,2}(?:WIN32|WIN64|MSC_VER|MINGW32|GNUC|linux|unix)_{0,2}\b|\b(?:define|long)\s+__int64\b"
)
_CONDITIONAL = r"(?ms)^[ \t]*#[ \t]*if.*?(?:^[ \t]*#[ \t]*endif|\Z)"
MISSING_RETURN = (
    r"(?m)^(?P<file>.+?):(?P<line>\d+):(?P<column>\d+): warning: "
    r"(?:no return statement|control reaches end|non-void function does not return)"
)

# Older libraries brought these in through other headers, so programs use them without asking.
_DECLARED_IN = {
    "assert.h": "assert",
    "ctype.h": "isalpha isdigit isalnum isspace isupper islower ispunct tolower toupper",
    "float.h": "DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX FLT_MIN LDBL_MAX",
    "limits.h": "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN ULLONG_MAX"
    " ULONG_MAX SHRT_MAX CHAR_MAX CHAR_BIT",
    "locale.h": "setlocale LC_ALL",
    "math.h": "sqrt sqrtl pow fabs floor ceil round trunc sin cos tan asin acos atan atan2 exp log"
    " log2 log10 hypot fmod M_PI",
    "stdint.h": "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t INT32_MAX"
    " INT64_MAX",
    "stdio.h": "printf scanf freopen fopen sprintf sscanf puts getchar putchar FILE EOF stdin",
    "stdlib.h": "abs labs llabs atoi atol atof exit rand srand qsort malloc calloc free system",
    "string.h": "memset memcpy memmove memcmp strlen strcmp strncmp strcpy strncpy strcat strchr"
    " strstr strtok",
    "time.h": "time clock clock_t CLOCKS_PER_SEC",
    "unistd.h": "access unlink dup dup2 isatty getpid",
    "algorithm": "sort stable_sort reverse unique min max swap fill find count lower_bound"
    " upper_bound binary_search next_permutation prev_permutation min_element max_element"
    " random_shuffle nth_element rotate remove_if count_if find_if make_heap __gcd",
    "functional": "function greater less",
    "iomanip": "setprecision setw setfill",
    "iostream": "cin cout cerr",
    "iterator": "back_inserter istream_iterator ostream_iterator",
    "limits": "numeric_limits",
    "memory": "unique_ptr shared_ptr auto_ptr",
    "numeric": "accumulate iota partial_sum",
    "sstream": "stringstream istringstream ostringstream",
    "stdexcept": "runtime_error logic_error out_of_range invalid_argument",
    "utility": "pair make_pair",
    **{name: name for name in ("array", "deque", "map", "set", "string", "tuple", "vector")},
}
_HEADER_OF = {name: header for header, names in _DECLARED_IN.items() for name in names.split()}
_UNDECLARED = (
    r"'(?:std::)?(\w+)' (?:was not declared|undeclared|is not a member of 'std|does not name a type"
    r"|in namespace 'std' does not|has not been declared)|'std::(\w+)[^']*' has (?:init|incomp)"
)
_CLASH = (
    r"error: (?:reference to '(\w+)' is ambiguous|'(.+?)' redeclared as"
    r"|(?:conflicting declaration|conflicting types for|ambiguating new declaration of"
    r"|redefinition of)[^'\n]*'(.+?)')"
)

_LONG_FORMAT = r"%[-+ #*.\d]{0,9}l[diuxXo]"
_WIDE_TYPES = r"\b(?:size_t|time_t|u?int64_t|define\s+int)\b"

# The new names are in shims/windows.h. Where it lacks them, as on Windows itself, or where a source
# overloads a function for both int and long, the changed source fails and the first build stands.
_WINDOWS_LIBRARY = {
    r"\b(rand|clock)(?=\s*\(\s*\))": r"arena_\1",
    r"\bRAND_MAX\b": "32767",
    r"\b(?:CLOCKS_PER_SEC|CLK_TCK)\b": "1000",
}
_TYPE = r"\b(?:(?:long|int|double|unsigned|signed|const)\b[ \t]*)+"
_LONG_CONSTANTS = {
    r"(?i)(?<![\w.])(?<!e[-+])((?:0x[\da-f]+|\d+)u?)l\b": r"\1",
    r"\bLONG_(MAX|MIN)\b": r"INT_\1",
    r"\bULONG_MAX\b": "UINT_MAX",
}


def from_windows(sources: Sources) -> Sources:
    # This is asked first, since the changes below remove what shows it.
    sources = replace(sources, only_for_windows=_is_only_for_windows(sources.without_comments()))
    sources = sources.rewritten(lambda text: _with_portable_includes(text, sources))
    sources = sources.substituted(r"(?i)\b(0x[\da-f]+u?|\d+u?)i64\b", r"\1LL")
    sources = sources.substituted(r"\b_tmain\b", "main")
    return sources.edited(sources.main, _int_main(sources.main_code))


def from_gcc_3(sources: Sources) -> Sources:
    """`a >? b` was the larger of two, and `a <?= b` kept the smaller. See shims/min_max.h."""
    sources = from_windows(sources)
    for sign, larger in (("<", "false"), (">", "true")):
        sources = sources.substituted(rf"{sign}\?=", f"%= ArenaPick({larger}) =")
        sources = sources.substituted(rf"{sign}\?", f"< ArenaPick({larger}) <")
    return sources


def _is_only_for_windows(text: str) -> bool:
    always_compiled = re.sub(_CONDITIONAL, "", text)
    return bool(re.search(WINDOWS_ONLY, always_compiled)) and not re.search(_PORTED, text)


def _with_portable_includes(text: str, sources: Sources) -> str:
    """Windows ignores the case of a file's name. shims/windows.h stands in for its headers."""
    own = {posixpath.basename(name).lower(): posixpath.basename(name) for name in sources.texts}
    code, edits = sources.code(text), []
    for found in re.finditer(r'#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]', text):
        if code[found.start()] != "#":
            continue
        folder, name = posixpath.split(found[2].replace("\\", "/"))
        if name.lower() in own:
            if name not in map(posixpath.basename, sources.texts):
                name = own[name.lower()]
            edits.append((*found.span(2), posixpath.join(folder, name)))
        elif re.fullmatch(rf"({WINDOWS_HEADERS})\.h", found[2].lower()):
            edits.append((*found.span(), ""))
        else:
            name = re.sub(r"^(iostream|fstream|iomanip)\.h$", r"\1", name.lower())
            edits.append((*found.span(2), posixpath.join(folder, name)))
    return apply_edits(text, edits)


def _int_main(code: str) -> list[Edit]:
    """A `void main` would exit with whatever was left in a register."""
    if not (main := re.search(r"\b(void)\s+(?:__cdecl\s+)?main\s*\(", code)):
        return []
    returns = re.compile(r"\breturn(?=\s*;)").finditer(
        code, main.end(), closing_brace(code, main.end())
    )
    return [(*main.span(1), "int "), *((*found.span(), "return 0") for found in returns)]


def with_missing_includes(sources: Sources, output: str) -> Sources:
    undeclared = {"".join(groups) for groups in re.findall(_UNDECLARED, output)}
    headers = {_HEADER_OF[name] for name in undeclared if name in _HEADER_OF}
    options = {f"-include{header}" for header in headers}
    return replace(sources, options=tuple(sorted({*sources.options, *options})))


def with_clashing_names_changed(sources: Sources, output: str) -> Sources:
    """Rename what the program calls `size` or `y1`, since today's libraries have those names."""
    for groups in re.findall(_CLASH, output):
        declaration = re.split(r"[(\[]", "".join(groups))[0]
        name = "".join(re.findall(r"\w+", declaration)[-1:])
        if name and name != "main" and not name.endswith("_"):
            # A call such as v.size() is the library's, as are std::size and <array>.
            not_a_call = rf"(?:(?<!\.)(?<!->)|(?!{name}\s*\())"
            not_a_header = r"(?<!include<)(?<!include <)"
            pattern = rf"\b(?<!std::){not_a_header}{not_a_call}{name}\b"
            sources = sources.substituted(pattern, f"{name}_")
    return sources


def with_implicit_int(sources: Sources, output: str) -> Sources:
    """Visual C++ 6 and Borland's took `const n = 5` to mean `const int n = 5`."""
    for name in set(re.findall(r"error: '(\w+)' does not name a type", output)):
        sources = sources.inserted_after(rf"\b(?:const|static)(?=\s+{name}\s*[=,;\[])", " int")
    return sources


def with_const_comparators(sources: Sources, output: str) -> Sources:
    """Older libraries let a set's comparator lack `const`. The newest don't, under any standard."""
    if "comparison object must be invocable" not in output:
        return sources
    return sources.inserted_after(r"\bbool\s+operator\s*\(\s*\)\s*\([^()]*\)(?=\s*\{)", " const")


def with_missing_returns(sources: Sources, output: str) -> Sources:
    """Older compilers let a function end without `return`. g++ runs on into whatever follows."""
    places: dict[str, set[int]] = {}
    for found in re.finditer(MISSING_RETURN, output):
        name = found["file"].removeprefix("./")
        if at := _brace_at(sources.texts.get(name, ""), int(found["line"]), int(found["column"])):
            places.setdefault(name, set()).add(at)
    for name, braces in places.items():
        sources = sources.edited(name, [(at, at, "return {};") for at in braces])
    return sources


def _brace_at(text: str, line: int, column: int) -> int | None:
    """Compilers count a column in bytes, or as it is shown."""
    lines = text.split("\n")
    row = "".join(lines[line - 1 : line])
    for brace in reversed(list(re.finditer("}", row[:column]))[-100:]):
        before = row[: brace.start()]
        if column - 1 in (len(before.expandtabs()), len(before.encode(errors="surrogateescape"))):
            return sum(map(len, lines[: line - 1])) + line - 1 + brace.start()
    return None


def with_windows_numbers(sources: Sources, output: str) -> Sources:
    """Give a source that can only have come from Windows that system's `long`, `rand` and `clock`.

    There a `long` has 32 bits, so `%d` reads one; `rand() * rand()` fits an `int`; and `clock()`
    counts milliseconds. Portable programs keep this machine's, on which they may rely.
    """
    if not sources.only_for_windows:
        return sources
    text = sources.without_comments()
    for pattern, template in _WINDOWS_LIBRARY.items():
        sources = sources.substituted(pattern, template)
    if re.search(_LONG_FORMAT, text):
        if re.search(_WIDE_TYPES, text):  # Its %ld may be meant for a type that keeps 64 bits.
            return sources
        sources = replace(sources, options=(*sources.options, "-DARENA_NARROW_FORMATS"))
    for pattern, template in _LONG_CONSTANTS.items():
        sources = sources.substituted(pattern, template)
    return sources.rewritten(lambda text: apply_edits(text, _narrowed_types(sources.code(text))))


def _narrowed_types(code: str) -> Iterator[Edit]:
    for found in re.finditer(_TYPE, code):
        words = found[0].split()
        if words.count("long") == 1 and "double" not in words:
            start = found.start() + found[0].index("long")
            yield start, start + len("long"), "" if "int" in words else "ARENA_LONG"
