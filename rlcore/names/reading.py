from rlcore.reading.episodes import EpisodeLog, parse_episodes
from rlcore.worlds.episode import Episode

__all__ = ["Episode", "EpisodeLog", "parse_episodes"]
