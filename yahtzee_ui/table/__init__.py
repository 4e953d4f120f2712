"""The one door for changes: check the seat, apply, save, announce."""

from .table import Table
from .tables import Tables

__all__ = ["Table", "Tables"]
