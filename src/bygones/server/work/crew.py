from bygones.server.work.pool import Pool as Workers
from bygones.server.work.pool import Progress

__all__ = ["Progress", "Workers"]
