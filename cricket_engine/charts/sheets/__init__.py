"""Team charts as people save them."""

from cricket_engine.charts.sheets.chart import Chart, read_chart
from cricket_engine.charts.sheets.writing import write_chart

__all__ = ["Chart", "read_chart", "write_chart"]
