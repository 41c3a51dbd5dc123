"""Interactive problems, whose verdicts must not depend on which process ends first."""

import pytest

from tests.cli.problems.packages import UNHURRIED, column, judged, write
from tests.support import arena, need

# It sends a number, wants twice that, and says goodbye.
INTERACTOR = r"""
#include <stdio.h>
#include <unistd.h>
int main(int count, char **words) {
    int n, delay, reply;
    fscanf(fopen(words[1], "r"), "%d %d", &n, &delay);
    printf("%d\n", n); fflush(stdout);
    usleep(delay);
    if (scanf("%d", &reply) != 1 || reply != 2 * n) return 1;
    puts("bye");
    return 0;
}
"""
SOLUTION = r"""
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main() { int n; char word[9]; scanf("%d", &n); CODE; return 0; }
"""
RIGHT = r'printf("%d\n", 2 * n); fflush(stdout);'
WRONG = r'puts("-1"); fflush(stdout);'


def solution(code):
    return SOLUTION.replace("CODE", code)


def doubling(delays=(0,), interactor=INTERACTOR):
    need("gcc")
    tests = {f"{n}.in": f"{n + 21} {delay}\n" for n, delay in enumerate(delays)}
    return write("twice", tests | {"interactor.c": interactor})


def test_the_verdict_is_the_same_200_times_whichever_ends_first():
    # The tests' number and delay decide which of the two ends first.
    problem = doubling([n % 4 * 1000 for n in range(200)])
    linger = "usleep(n % 3 * 1500);"
    programs = {
        "wrong_then_crash.c": solution(f"{WRONG} {linger} abort()"),
        "crash_in_silence.c": solution(f"fclose(stdout); {linger} abort()"),
    }
    found = judged(problem, programs, *UNHURRIED, "-j", 2, "--no-sandbox")
    seen = {name: [test["verdict"] for test in each["tests"]] for name, each in found.items()}
    assert seen == {"wrong_then_crash": ["wrong-answer"] * 200, "crash_in_silence": ["crash"] * 200}


def test_each_way_to_end_a_dialogue():
    programs = {
        "right.c": solution(f'{RIGHT} scanf("%s", word)'),
        "leaves_early.c": solution(RIGHT),
        "silent.c": solution(""),
        "wrong_then_loop.c": solution(f"{WRONG} for (;;)"),
        "floods.c": solution('for (;;) puts("-1")'),
        "right_then_crash.c": solution(f"{RIGHT} abort()"),
        "right_then_loop.c": solution(f"{RIGHT} for (;;)"),
        "sleeps.c": solution(f"sleep(60); {RIGHT}"),
    }
    # The interactor takes longer than the solution may, which is not the solution's time.
    found = judged(doubling([400_000]), programs, "--time", 0.2, "--startup", 0)
    assert column(found, "verdict") == {
        "right": "accepted",
        "leaves_early": "accepted",
        "silent": "wrong-answer",
        "wrong_then_loop": "wrong-answer",
        "floods": "wrong-answer",
        "right_then_crash": "crash",
        "right_then_loop": "timeout",
        "sleeps": "timeout",
    }


def test_a_flood_that_a_slow_interactor_puts_up_with_is_the_solutions_timeout():
    reads_slowly = "while (getchar() != EOF) if (n++ % 999 == 0) usleep(9000);"
    patient = INTERACTOR.replace("usleep(delay);", reads_slowly)
    programs = {"floods.c": solution('for (;;) puts("1")')}
    found = judged(doubling(interactor=patient), programs, "--time", 0.1, "--startup", 0)
    assert found["floods"]["verdict"] == "timeout"


def test_a_missing_flush_is_named_and_told_from_reading_too_much():
    programs = {
        "unflushed.c": solution(r'printf("%d\n", 2 * n); scanf("%s", word)'),
        "greedy.c": solution(f'scanf("%s", word); {RIGHT} scanf("%s", word)'),
    }
    found = judged(doubling(), programs, *UNHURRIED)
    assert set(column(found, "verdict").values()) == {"stalled"}
    assert "fflush(stdout);" in found["unflushed"]["detail"]
    assert "more input than the interactor sent" in found["greedy"]["detail"]


def test_the_dialogue_is_shown_but_not_the_interactors_input():
    write(".", {"wrong.c": solution(WRONG)})
    report = arena("judge", doubling([1234]), "wrong.c", *UNHURRIED, code=1).stdout
    assert "< 21\n> -1\n" in report and "21 1234" not in report
    assert "21 1234" in arena("judge", "twice", "wrong.c", "--jury", code=1).stdout


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("usleep(delay);", "__builtin_trap();"), "It crashed"),
        (("usleep(delay);", "return 3;"), "exit code 3"),
        (("usleep(delay);", "sleep(600);"), "ran past its 1 s"),
        (("fflush(stdout);", ""), "doesn't flush"),
    ],
)
def test_an_interactors_failure_is_never_a_verdict(change, words):
    write(doubling(interactor=INTERACTOR.replace(*change)), {"problem.toml": "checker_time = 1"})
    write(".", {"right.c": solution(f'{RIGHT} scanf("%s", word)')})
    done = arena("judge", "twice", "right.c", "--time", 0.3, "--startup", 0, code=3)
    assert words in done.stderr and "interactor.c" in done.stderr


def test_a_windows_1251_solutions_dialogue_is_readable():
    source = solution('puts("Не знаю ответа"); fflush(stdout)').encode("cp1251")
    found = judged(doubling(), {"old.c": source}, *UNHURRIED)
    assert found["old"]["dialogue"] == "< 21\n> Не знаю ответа"
