import gc


def tune_garbage_collector() -> None:
    """Collects less often. A large run is 100,000 objects, which would be scanned repeatedly."""
    gc.freeze()
    gc.set_threshold(200_000, 10, 10)
