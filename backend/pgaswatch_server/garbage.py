import gc


def spare_the_collector() -> None:
    """A large run is 100,000 objects, and Python would search them for cycles over and over."""
    gc.freeze()
    gc.set_threshold(200_000, 10, 10)
