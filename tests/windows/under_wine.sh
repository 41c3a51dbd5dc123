#!/usr/bin/env bash
# Runs pytest with Windows' own Python and MinGW, under Wine. It needs wine and micromamba.
# The first run sets them up in .venv/wine. Arguments replace the usual choice of tests.
set -euo pipefail
cd "$(dirname "$0")/../.."

home=$PWD/.venv/wine
python=$home/python/python.exe
packages=$home/python/Lib/site-packages
export WINEPREFIX=$home/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEPATH=Z:$home/mingw/Library/mingw-w64/bin
# No Mono, Gecko or crash dialog, and Microsoft's C library rather than Wine's.
export WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b;winedbg.exe,wbemprox="
unset PYTHONDONTWRITEBYTECODE

# Wine needs fixed addresses, and a start can fail if a randomly placed heap takes one.
fixed=()
if setarch -R true 2>/dev/null; then fixed=(setarch -R); fi

# Python doesn't start under Wine if its output is a file.
run() { "${fixed[@]}" wine "$@" </dev/null 2>&1 | cat; }

conda_package() {
    [[ -e $home/$1/ready ]] && return
    rm -rf "${home:?}/$1"
    micromamba create --yes --quiet --prefix "$home/$1" --platform win-64 -c conda-forge "$2"
    touch "$home/$1/ready"
}

mkdir -p "$home"
conda_package python python=3.12
conda_package mingw m2w64-gcc

# pip reads markers for the system that it runs on, so it would leave colorama out.
wanted=$(.venv/bin/python -c 'import tomllib
needs = tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]
print(*needs, "colorama", "hypothesis", "pyte", "pytest", sep="\n")')
stamp=$packages/ready-$(cksum <<<"$wanted $(<constraints.txt)" | cut -d' ' -f1)
if [[ ! -e $stamp ]]; then
    rm -rf "$packages"
    .venv/bin/python -m pip install --quiet --no-compile --target "$packages" \
        --platform win_amd64 --python-version 3.12 --only-binary :all: \
        --constraint constraints.txt --requirement <(echo "$wanted")
    touch "$stamp"
fi
# Wine 8 lacks CopyFile2, and shutil does without it.
printf '%s\n' "Z:$PWD" "import _winapi; vars(_winapi).pop('CopyFile2', None)" >"$packages/arena.pth"

mkdir -p "$WINEPREFIX"
trap 'wineserver --kill || true' EXIT # It ends the processes of this prefix alone.
if [[ ! -e $WINEPREFIX/ready ]]; then
    wine wineboot --init >/dev/null 2>&1
    wine winecfg -v win10 >/dev/null 2>&1
    touch "$WINEPREFIX/ready"
fi
# Otherwise Wine's own services would start with Python, and keep its pipe open.
wineserver --persistent 2>/dev/null || true
wine cmd /c exit >/dev/null 2>&1

usual=(
    tests/windows
    tests/referees/games/built_in/test_{flood,xonix}.py
    tests/referees/programs/building/test_cache.py
)
run "$python" -m pytest -p no:cacheprovider "${@:-${usual[@]}}"
