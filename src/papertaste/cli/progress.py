"""The `evaluate` command."""

from dataclasses import asdict

from papertaste.cli.app import Terminal, command
from papertaste.i18n import NOTHING
from papertaste.reports import progress_messages

_BAR_WIDTH = 20


@command("evaluate", progress_messages.HELP_EVALUATE)
def evaluate(terminal: Terminal) -> None:
    result = terminal.workspace().evaluate()
    lines = [progress_messages.CHART_TITLE] if result.steps else []
    for step in result.steps:
        lines.append(
            progress_messages.STEP(
                bar=("█" * round(_BAR_WIDTH * step.learned)).ljust(_BAR_WIDTH, "·"), **asdict(step)
            )
        )
    lines += [NOTHING] if result.steps else []
    lines += [result.summary, *result.progress.lines]
    lines += [progress_messages.CHART_AT(path=result.chart)] if result.chart else []
    terminal.present(result, lines)
