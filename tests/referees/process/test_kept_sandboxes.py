"""A program that runs often keeps its sandbox, and still nothing passes between its runs."""

from pathlib import Path

import pytest

from tests.support import arena, arena_json, need, need_sandbox

RUNS = 8
PRELUDE = """#define _GNU_SOURCE
#include <fcntl.h>
#include <mqueue.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ipc.h>
#include <sys/msg.h>
#include <sys/resource.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
int is_there(const char *path) { return access(path, F_OK) == 0; }
struct stat about(const char *path) { struct stat found; stat(path, &found); return found; }
int port_is_taken(void) {
    struct sockaddr_in at = {AF_INET, htons(4000), {htonl(INADDR_LOOPBACK)}};
    int server = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(server, (void *)&at, sizeof at)) return 1;
    listen(server, 1);
    connect(client, (void *)&at, sizeof at);
    return close(accept(server, 0, 0));
}
struct timespec past[] = {{7, 0}, {7, 0}};
"""
# How to see what an earlier run left, and how to leave it.
TRACES = {
    "a file": ('is_there("kept")', 'mkdir("kept", 0); chmod(".", 0)'),
    "a temporary file": ('is_there("/tmp/kept")', 'creat("/tmp/kept", 0600)'),
    "shared memory's file": ('is_there("/dev/shm/kept")', 'creat("/dev/shm/kept", 0600)'),
    "a folder's mode": ('about("/tmp").st_mode & 1 << 10', 'chmod("/tmp", 02755)'),
    "a folder's time": ('about("/tmp").st_mtime == 7', 'utimensat(0, "/tmp", past, 0)'),
    "its own folder's time": ('about(".").st_atime == 7', 'utimensat(0, "/scratch", past, 0)'),
    "an attribute": ('listxattr(".", 0, 0) > 0', 'setxattr(".", "user.kept", "1", 1, 0)'),
    "shared memory": ("shmget(7, 1, 0) >= 0", "shmget(7, 1, IPC_CREAT | 0600)"),
    "a semaphore": ("semget(7, 1, 0) >= 0", "semget(7, 1, IPC_CREAT | 0600)"),
    "a queue": ("msgget(7, 0) >= 0", "msgget(7, IPC_CREAT | 0600)"),
    "a named queue": ('mq_open("/q", O_RDONLY) >= 0', 'mq_open("/q", O_CREAT, 0600, NULL)'),
    "a closed connection": ("port_is_taken()", ""),
    "a priority": ("getpriority(PRIO_PROCESS, 0) == 19", "setpriority(PRIO_PROCESS, 1, 19)"),
    "a process": (
        'system("grep -qsx sleep /proc/*/comm") == 0',
        'if (!fork()) { setsid(); execlp("sleep", "sleep", "99", NULL); } usleep(9999)',
    ),
}


@pytest.fixture(autouse=True)
def problem():
    need("gcc")
    need_sandbox()
    Path("tests").mkdir()
    for number in range(RUNS):
        Path(f"tests/{number}.in").write_text("1\n")
        Path(f"tests/{number}.ans").write_text("0\n")


def verdicts(body, code):
    Path("a.c").write_text(f"{PRELUDE}int main(void) {{ {body}; return 0; }}")
    (judged,) = arena_json("judge", "tests", "a.c", "--sandbox", "--time", 20, code=code)[
        "solutions"
    ]
    return [each["verdict"] for each in judged["tests"]]


@pytest.mark.parametrize("trace", TRACES)
def test_no_test_finds_what_an_earlier_one_left(trace):
    finding, leaving = TRACES[trace]
    assert (
        verdicts(f'printf("%d", !!({finding})); fflush(stdout); {leaving}', 0)
        == ["accepted"] * RUNS
    )


def test_a_tidy_solution_does_keep_its_sandbox():
    # In a new sandbox it is always the second process.
    found = verdicts('printf("%d", getpid() > 2)', 1)
    assert found[0] == "accepted"
    assert found[-3:] == ["wrong-answer"] * 3


def test_a_bots_files_last_for_one_game_of_a_league():
    Path("bot.py").write_text(
        "import os\nmarked = os.path.exists('mark')\nopen('mark', 'a')\n"
        "text = open('input.txt').read()\n"
        "me = text.split()[2]\nfirst = me.lower() not in text\n"
        "row = next(row for row in text.split()[3:] if me in row)\n"
        "move = 'L' if '.' + me in row else 'R' if me + '.' in row else 'S'\n"
        "open('output.txt', 'w').write(move if marked != first else 'wrong')\n"
    )
    options = ("--size", "2x4", "--rounds", RUNS // 2, "--sandbox", "-j", 1, "--run")
    arena("league", "new", "spring", "flood", "a=bot.py", "b=bot.py", *options)
    games = arena_json("league", "games", "spring")["games"]
    assert [player["status"] for game in games for player in game["players"]] == ["ok"] * 2 * RUNS
