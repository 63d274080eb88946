"""The problem sizes of the benchmark suite, smallest first."""

from typing import Literal, get_args

Size = Literal["smoke", "nightly", "paper"]
SIZES: tuple[Size, ...] = get_args(Size)
