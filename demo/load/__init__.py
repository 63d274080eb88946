"""The load benchmark: `python -m demo.load`. Its timings are generated, and its clocks are real."""
