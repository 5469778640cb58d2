"""The public functions. Editors read api.pyi, which tools/write_api_stub.py writes from them."""

from pattern_bounds.commands.keywords import function_of
from pattern_bounds.patterns.discovery.result import Discovery
from pattern_bounds.selection.report import Report
from pattern_bounds.series.leads.result import Comparison

discover = function_of("discover", Discovery)
compare = function_of("compare", Comparison)
block = function_of("block", Report)
individual = function_of("individual", Report)
mixing = function_of("mixing", Report)
