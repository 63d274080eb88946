"""The numbers that were chosen, and why. `python -m evaluation.detection` scores them."""

# Sizes, as fractions.

DEFAULT_THRESHOLD = 0.015
"""The smallest step that is reported. Two builds of the same code often differ by less."""
NOTABLE_CHANGE = 0.05
"""From here on a change fails a gate, or is worth a re-run."""
LARGE_CHANGE = 0.25
"""From here on an alert can be of high priority."""
SAME_LEVEL = 0.25
"""A series is at a level while it is within this share of a step from it."""

# Risks.

CONFIDENCE = 0.95
"""Of every interval, of sizes and of commits alike."""
RISK = 0.01
"""Of a false verdict from an experiment, and of calling a failure fixed too soon."""

# The prior. Evidence is always in natural log odds.

PRIOR_LOG_ODDS = -3.5
"""About one commit in thirty moves a series."""
LEAST_JUMP, MOST_JUMP = 1.2, 30
"""In deviations. A smaller step cannot be placed, and a larger one is no more surprising."""
MOST_LOG_RATIO = 6.5
"""Any launch may be an accident, about one in 700. A change point costs as much as one."""
PRIOR_LAUNCHES = 6
"""How much Student's t weighs against the noise that was seen."""
KERNEL_WIDTH = 0.18
"""An outlier makes others likely that are within this share of its size."""
LEAST_DEVIATION = 1e-3
"""An exact count has no noise, and would make every difference infinite."""
OUTLIER = 3.0
"""In deviations. Averages and slopes are fitted without what lies further out."""
SLOWEST_PLACEMENT = 4
"""Bad cores or a bad layout slow a launch by less than this factor."""
LAYOUT_DEVIATION, LARGEST_LAYOUT_CHANGE = 0.02, 0.7
"""What a new layout does to a series: in the root mean square, and at most, as a relink showed."""

# From evidence to alerts.

TEMPERATURE = 3.0
"""Machines have moods that the noise model misses, so a history's evidence is divided by this."""
ALERT_LOG_ODDS = 2.0
"""For a machine with one series. Among N series, a step of 5% takes ln N more."""
STRONG_LOG_ODDS = 7.0
"""Enough among 150 series. Only such a step narrows an alert's range, or leads its sentence."""
PLACED = 0.7
"""A small step names a commit only if it lies within `SLACK` of it with this probability."""

# Lengths, in measured commits.

SLACK = 2
"""How far noise or new data commonly move a change point."""
SHORTEST_LEVEL = 3
"""One or two slow nights are no step."""
NEIGHBOURS = 8
"""What the eye compares on each side of a step. A step counts as new for as long."""
HINDSIGHT = 60
"""Later commits can show a step to be a flip for this long, and then it stands."""
WINDOW = 400
"""The noise is taken to stay the same for this long."""

FLIP_VISITS = 3
"""A second visit to a level may be a fix that was undone. A third is a habit."""
SMALLEST_POOL = 5
"""Fewer series than this may move together by chance."""
HOURS_OF_A_SPELL = 4
"""Launches that lie further apart did not share the machine's mood."""

# Launches.

FEWEST_ROUNDS, MOST_ROUNDS = 6, 30
"""Of a re-run. The exact test can show nothing with fewer, and more seldom settle a series."""
USUAL_LAUNCHES = 3
"""The fewest of which one can be an outlier. An adaptive batch takes no longer than so many."""
CLEARING_FACTOR = 0.25
"""Two commits are launched until the odds of a slowdown between them have fallen by so much."""
SPARE_ROUNDS = 0.1
"""What an adaptive batch spends on series that are too noisy to tell."""
