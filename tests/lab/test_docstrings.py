import doctest

import pytest

import mantlet


@pytest.mark.parametrize("name", ["duel", "battle", "narrate", "compare", "sweep", "find"])
def test_the_example_runs_as_shown(name):
    text = getattr(mantlet, name).__doc__
    example = doctest.DocTestParser().get_doctest(text, {"mantlet": mantlet}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)
