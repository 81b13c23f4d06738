"""The questions about a task as MCP elicitation forms.

Resolvers run again in every round of a call, so those here only read; the tool then writes once.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Elicit, Resolve
from pydantic import BaseModel, Field, create_model

from papertaste.agent.declaring import told_to_agent
from papertaste.tasks import messages
from papertaste.workspace import Workspace

COMPLAINT = ("why", "how", "what", "example")
Filled = ElicitationResult[BaseModel]
Resolver = Callable[..., Any]


def form(workspace: Workspace, names: Sequence[str]) -> Elicit[BaseModel]:
    """One form with those questions. Only a verdict is required."""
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
            own = Field(None, title=messages.OWN_WORDS.pick(language), description=title)
            fields[f"{question.name}_words"] = (str | None, own)
    message = messages.THREE_QUESTIONS if len(names) > 1 else messages.QUESTIONS[names[0]]
    return Elicit(message.pick(language), create_model("Feedback", **fields))


def answers(*forms: Filled) -> dict[str, str]:
    """What was filled in, by question: an option's code, own words, or "code: own words"."""
    given: dict[str, str] = {}
    for filled in forms:
        if isinstance(filled, AcceptedElicitation) and filled.data:
            given |= filled.data.model_dump(exclude_none=True)
    found = {}
    for name in messages.QUESTIONS:
        value, options = given.get(name, ""), messages.OPTIONS.get(name, {})
        code = next((code for code, label in options.items() if value in label.both), value)
        if answer := ": ".join(filter(None, [code, given.get(f"{name}_words")])):
            found[name] = answer
    return found


def was_shown(filled: Filled) -> bool:
    """A resolver that had nothing to ask counts as accepted, with no data."""
    return not isinstance(filled, AcceptedElicitation) or filled.data is not None


def follow_ups(workspace: Workspace, wanted: Resolver) -> tuple[Resolver, Resolver]:
    """Resolvers that ask the questions which `wanted` names, then the severity if it is unclear."""

    def details(names: Annotated[Sequence[str], Resolve(wanted)]) -> Elicit[BaseModel] | None:
        return form(workspace, names) if names else None

    def severity(
        context: str, filled: Annotated[Filled, Resolve(details)]
    ) -> Elicit[BaseModel] | None:
        said = [answers(filled).get(name, "") for name in ("why", "how", "what")]
        if not any(said):
            return None
        with told_to_agent(workspace):
            asked = workspace.tasks.improve(context, *said, dry_run=True).questions
        return form(workspace, ["severity"]) if any(q.name == "severity" for q in asked) else None

    return details, severity
