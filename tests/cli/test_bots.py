from tests.support import arena


def test_the_bundled_bots_are_listed_weakest_first():
    lines = arena("bots", "xonix").stdout.splitlines()[1:5]
    assert [line.split()[0] for line in lines] == ["random", "greedy", "voronoi", "champion"]
