"""The counters. The view reads them from the store."""

from speed_cabinet.screens.service import Report


class AuditsPage(Report):
    title = "Audits"
