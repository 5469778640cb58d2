"""The public functions. Editors read api.pyi, which tools/write_api_stub.py writes from them."""

from pattern_bounds.commands.keywords import function_of
from pattern_bounds.patterns.audit.result import AuditDraw, AuditReport
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.selection.report import Report
from pattern_bounds.series.compare.result import Comparison

discover = function_of("discover", Discovery)
audit_draw = function_of("audit draw", AuditDraw)
audit_report = function_of("audit report", AuditReport)
audit_labels = function_of("audit labels", AuditReport)
compare = function_of("compare", Comparison)
block = function_of("block", Report)
individual = function_of("individual", Report)
mixing = function_of("mixing", Report)
