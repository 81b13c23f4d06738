"""Asks the questions about a task through MCP elicitation forms.

The SDK runs resolvers again in every round of a call. So resolvers only read, and the tool writes
once at the end.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Elicit, Resolve
from pydantic import BaseModel, Field, create_model

from papertaste.agent.registration import report_errors
from papertaste.tasks import messages
from papertaste.tasks.model import DIMENSIONS
from papertaste.workspace import Workspace

COMPLAINT = (*DIMENSIONS, "example")
Filled = ElicitationResult[BaseModel]
Resolver = Callable[..., Any]


def build_form(workspace: Workspace, names: Sequence[str]) -> Elicit[BaseModel]:
    """Build one form with the named questions. Only the verdict is a required field."""
    language = workspace.language
    fields: dict[str, Any] = {}
    for question in map(workspace.tasks.question, names):
        title = question.text.pick(language)
        labels = tuple(label.pick(language) for label in question.options.values())
        kind: Any = Literal[labels] if labels else str
        required = question.name == "verdict"
        fields[question.name] = (
            (kind, Field(title=title)) if required else (kind | None, Field(None, title=title))
        )
        if messages.OTHER in question.options:
            text_field = Field(None, title=messages.OWN_WORDS.pick(language), description=title)
            fields[f"{question.name}_words"] = (str | None, text_field)
    message = messages.THREE_QUESTIONS if len(names) > 1 else messages.QUESTIONS[names[0]]
    return Elicit(message.pick(language), create_model("Feedback", **fields))


def read_answers(*forms: Filled) -> dict[str, str]:
    """Return the answers by question name: an option's code, free text, or "code: text"."""
    given: dict[str, str] = {}
    for filled in forms:
        if isinstance(filled, AcceptedElicitation) and filled.data:
            given |= filled.data.model_dump(exclude_none=True)
    by_question = {}
    for name in messages.QUESTIONS:
        value, options = given.get(name, ""), messages.OPTIONS.get(name, {})
        code = next((code for code, label in options.items() if value in label.both), value)
        if answer := ": ".join(filter(None, [code, given.get(f"{name}_words")])):
            by_question[name] = answer
    return by_question


def was_shown(filled: Filled) -> bool:
    """Return whether the user saw the form. An unshown form is "accepted" with no data."""
    return not isinstance(filled, AcceptedElicitation) or filled.data is not None


def follow_ups(workspace: Workspace, wanted: Resolver) -> tuple[Resolver, Resolver]:
    """Return two resolvers: for the questions that `wanted` names, and for the severity."""

    def details(names: Annotated[Sequence[str], Resolve(wanted)]) -> Elicit[BaseModel] | None:
        return build_form(workspace, names) if names else None

    def severity(
        context: str, filled: Annotated[Filled, Resolve(details)]
    ) -> Elicit[BaseModel] | None:
        given = read_answers(filled)
        complaint: dict[str, Any] = {name: given[name] for name in DIMENSIONS if name in given}
        if not complaint:
            return None
        with report_errors(workspace):
            asked = workspace.tasks.improve(context, **complaint, dry_run=True).questions
        return (
            build_form(workspace, ["severity"])
            if any(q.name == "severity" for q in asked)
            else None
        )

    return details, severity
