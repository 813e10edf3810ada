from rlcore.reading.episodes import parse_episodes
from rlcore.reading.log import EpisodeLog
from rlcore.reading.report import ReadingError
from rlcore.worlds.episode import Episode

__all__ = ["Episode", "EpisodeLog", "ReadingError", "parse_episodes"]
