from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from games.stats import plot


@given(st.integers(-20_000, 0), st.integers(0, 500_000))
def test_an_axis_covers_the_figures_in_a_few_steps(low, high):
    levels = plot.ticks(low, high, most=5)
    assert levels[0] <= low
    assert levels[-1] >= high
    assert 2 <= len(levels) <= 8
    assert 0 in levels


@given(st.lists(st.integers(plot.TOP, plot.BOTTOM), min_size=2, max_size=8))
def test_labels_never_overlap_or_leave_the_chart(wanted):
    heights = sorted(plot.spread(wanted))
    assert plot.TOP <= heights[0] <= heights[-1] <= plot.BOTTOM
    assert all(below - above >= plot.LABEL_HEIGHT for above, below in pairwise(heights))


def test_names_that_begin_alike_get_different_labels():
    series = [plot.Series(1, f"Maximiliane {name}", [(1, 5)]) for name in ("Schmidt", "Schulz")]
    chart = plot.plot(series, [], titles=("", ""), description="", baseline=0)
    assert [line.label for line in chart.lines] == ["Maxim…midt", "Maximi…ulz"]
