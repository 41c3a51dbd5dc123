"""A referee as CodinGame's players have it: a jar, or the SDK's kind of sources with their jars."""

import os
from pathlib import Path

from msgspec.structs import replace

from arena.referees.process.launch import Launch
from arena.referees.programs.building.toolchains import runtime_name
from arena.referees.programs.finding.file_kinds import is_junk
from arena.referees.programs.finding.gather import FileCollector
from arena.referees.programs.program import Program, Recipe, freeze

_SDK_MAIN = "com.codingame.gameengine.core.RefereeMain"
_GAMES_PACKAGE = "com/codingame/game/"
_RESOURCES = "src/main/resources/"
_NOT_THE_REFEREE = ("test", "target", "build", "config", "starterAIs", "node_modules")
"""Folders with bots, tests and a build tool's output."""
_BUILD = (
    "mkdir .classes && find . -name '*.java' | sed 's/.*/\"&\"/' > .sources"
    " && javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -proc:none -encoding UTF-8 -nowarn"
    " -Xmaxerrs 3 -cp 'jars/*' -d .classes @.sources && rm -r sources .sources"
    " && mkdir -p classes && cp -R .classes/. classes && rm -r .classes"
)
_SDK_OPTIONS = (
    "-Dgame.mode=multi",
    # The Guice in older SDKs needs this from Java 16 on.
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    # The SDK would log every frame, and bury the end of its stderr.
    "-Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog",
    # A game is too short to repay the optimising compiler.
    "-XX:TieredStopAtLevel=1",
)


def jar_program(path: Path, *, sdk: bool) -> Program:
    """The SDK's referee is started by its own class, whatever the jar's manifest names."""
    files = {"referee.jar": FileCollector(path.parent).add(path)}
    words = ("-cp", "referee.jar", _SDK_MAIN) if sdk else ("-jar", "referee.jar")
    return freeze(path.stem, str(path), Recipe(words=("java", *words), typed=True), files)


def sdk_program(folder: Path) -> Program | None:
    """The sources, resources and jars in a folder, unless it has no game made with the SDK."""
    collector, files = FileCollector(folder), {}
    for parent, folders, names in os.walk(folder):
        in_package = "/java/" in f"/{Path(parent).relative_to(folder).as_posix()}/"
        folders[:] = sorted(
            name
            for name in folders
            if not is_junk(name) and (in_package or name not in _NOT_THE_REFEREE)
        )
        for path in sorted(Path(parent, name) for name in names if not is_junk(name)):
            if place := _place(path.relative_to(folder).as_posix()):
                files[place] = collector.add(path)
    has_jars_alone = bool(files) and all(place.startswith("jars/") for place in files)
    if not (has_jars_alone or any(_GAMES_PACKAGE in place for place in files)):
        return None
    words = ("java", "-cp", "jars/*" if has_jars_alone else "classes:jars/*", _SDK_MAIN)
    recipe = Recipe(build="" if has_jars_alone else _BUILD, words=words, typed=True)
    return freeze(folder.name, str(folder), recipe, files)


def _place(name: str) -> str | None:
    """Where a file goes for the build. The viewer's pictures and scripts are left out."""
    _, is_resource, resource = name.partition(_RESOURCES)
    if is_resource:
        return None if resource.startswith("view/") else f"classes/{resource}"
    if name.endswith(".jar"):
        return f"jars/{name.replace('/', '-')}"
    return f"sources/{name}" if name.endswith(".java") else None


def last_level(folder: Path) -> int:
    """The SDK keeps each league's statement in config/levelN. It is 0 if there are none."""
    numbers = [path.name.removeprefix("level") for path in folder.glob("config/level[1-9]*")]
    return max((int(each) for each in numbers if each.isdecimal()), default=0)


def with_sdk_options(launch: Launch, level: object) -> Launch:
    java, *arguments = launch.argv
    if runtime_name(java) != "java":
        return launch
    return replace(launch, argv=(java, *_SDK_OPTIONS, f"-Dleague.level={level}", *arguments))
