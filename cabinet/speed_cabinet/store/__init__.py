"""Records, credits, audits and replays: read from memory, and saved on a writer thread."""

from speed_cabinet.store.audits import Audits
from speed_cabinet.store.boards import UNSIGNED, Board, Entry
from speed_cabinet.store.journal import Journal
from speed_cabinet.store.store import Placing, Store

__all__ = ["UNSIGNED", "Audits", "Board", "Entry", "Journal", "Placing", "Store"]
