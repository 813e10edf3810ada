"""Monte Carlo and temporal-difference learning, side by side. See docs/library.md."""

from rlcore.names.control import *  # noqa: F403
from rlcore.names.prediction import *  # noqa: F403
from rlcore.names.reading import *  # noqa: F403
from rlcore.names.worlds import *  # noqa: F403
