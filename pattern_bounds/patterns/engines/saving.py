"""An engine's report and its problem in, the file of --save-model out."""

from pathlib import Path

from pattern_bounds.patterns.engines.sources.problem import Problem
from pattern_bounds.report.files import write_with_report
from pattern_bounds.selection.report import Report


def with_model_saved(report: Report, problem: Problem, path: Path | None) -> Report:
    if path is not None:
        # Imported late: the matcher is slow to load, and most runs save nothing.
        from pattern_bounds.patterns.model.certified import model_of
        from pattern_bounds.patterns.model.file import model_bytes

        model = model_of(report, problem.model, problem.labels, problem.certified)
        write_with_report({path: model_bytes(model)})
    return report
