"""What `/metrics` reports. No label names a table or a person."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from bygones.service.limits import Meter

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics(Meter):
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.tables = Gauge("bygones_open_tables", "Tables in memory", registry=registry)
        self.sockets = Gauge("bygones_sockets", "Connected devices", registry=registry)
        self.bot_jobs = Gauge("bygones_bot_jobs", "Bots thinking or waiting", registry=registry)
        self.errors = Counter("bygones_errors", "Requests refused", ["code"], registry=registry)
        self.conflicts = Counter(
            "bygones_conflicts", "Changes that lost a race to another server", registry=registry
        )
        self.change_seconds = Histogram(
            "bygones_change_seconds",
            "Time to check, store and send a change",
            buckets=_SECONDS,
            registry=registry,
        )
        self.thinking_seconds = Histogram(
            "bygones_bot_budget_seconds",
            "Time that a bot was allowed for a move",
            buckets=_SECONDS,
            registry=registry,
        )

    def count_refusal(self, code: str) -> None:
        self.errors.labels(code).inc()

    def count_conflict(self) -> None:
        self.conflicts.inc()

    def count_change(self, seconds: float) -> None:
        self.change_seconds.observe(seconds)
