"""The MCP tools for feedback and ideas."""

from typing import Annotated

from mcp.server import MCPServer
from pydantic import Field

from papertaste.agent.registration import ADDS, CHANGES, READS, tool_decorator
from papertaste.memory.ideas.model import Status
from papertaste.memory.remarks.model import Aspect
from papertaste.memory.results import Brief, Ideas, Recorded, SavedIdea
from papertaste.memory.service import BUDGET, MIN_BUDGET, Subject
from papertaste.workspace import Workspace

Name = Annotated[
    str,
    Field(
        description="A paper's arXiv id, DOI, PMID, link, id or full title; or an idea's idea_id."
    ),
]
Title = Annotated[str, Field(description="The paper's title. Give it whenever you know it.")]
Sources = Annotated[
    tuple[str, ...], Field(description="Identifiers of the papers that it comes from.")
]
Notes = Annotated[str, Field(description="Why it came up, or which discussion refined it.")]


def register(server: MCPServer, workspace: Workspace) -> None:
    tool = tool_decorator(server, workspace)

    @tool(READS)
    def get_brief(
        budget: Annotated[int, Field(ge=MIN_BUDGET, description="Characters at most.")] = BUDGET,
    ) -> Brief:
        """Read the user's profile, rules, recent feedback and ideas.

        Call it before you recommend papers or propose ideas. Do not propose a rejected idea again.
        The ranking cannot apply what is in `not_enforced`, so judge each paper against it yourself.
        Mention past feedback only where it changes your answer, and never save it again.
        """
        return workspace.memory.brief(budget)

    @tool(ADDS)
    def record_feedback(
        kind: Subject,
        subject: Name,
        score: Annotated[int, Field(ge=-2, le=2)],
        reason: Annotated[
            str, Field(description="The user's own reason. Empty if they gave none.")
        ] = "",
        title: Title = "",
        aspect: Annotated[
            Aspect | None,
            Field(description="Set when they judge your reading or check of a paper."),
        ] = None,
        theme: Annotated[
            str,
            Field(
                description="The topic, method or style that their reason names, in the papers' language."
            ),
        ] = "",
        remember: Annotated[
            bool, Field(description="They asked for this to be remembered.")
        ] = False,
        implicit: Annotated[
            bool, Field(description="You inferred it; they did not say it.")
        ] = False,
    ) -> Recorded:
        """Record the user's verdict on a paper or an idea, without waiting to be asked.

        2: clearly values it. 1: mildly positive. 0: neutral or unclear. -1: mildly negative.
        -2: clearly rejects it. The profile and the idea's status are updated for you, and a repeat
        adds nothing. For a paper that they had already read, give 0 and the reason "already read".
        End your reply with `confirmation`: it says what was read in the reason, and what that moves.
        """
        return workspace.memory.record(
            kind,
            subject,
            score,
            reason,
            title=title,
            aspect=aspect,
            theme=theme,
            remember=remember,
            implicit=implicit,
        )

    @tool(ADDS)
    def check_turn(
        kind: Subject,
        subject: Name,
        message: Annotated[str, Field(description="The user's latest message, word for word.")],
        title: Title = "",
    ) -> Recorded:
        """Call this before you end any turn about a paper or an idea in which you recorded no verdict.

        It counts follow-up questions, notices requests for extensions and words of praise or doubt,
        and records at most one modest score for the discussion. If `confirmation` is not empty, end
        your reply with it; otherwise do not mention the check.
        """
        return workspace.memory.check_turn(kind, subject, message, title=title)

    @tool(ADDS)
    def remember_preference(
        theme: Annotated[str, Field(description="A few words, in the language of the papers.")],
        liked: bool,
        reason: Annotated[str, Field(description="The user's own words.")] = "",
    ) -> Recorded:
        """Put a preference in the profile when the user asks you to, and no paper is involved.

        End your reply with `confirmation`.
        """
        return workspace.memory.remember(theme, liked=liked, reason=reason)

    @tool(CHANGES)
    def undo_feedback(
        feedback_id: Annotated[
            str | None, Field(description="Leave it out for the latest.")
        ] = None,
    ) -> Recorded:
        """Withdraw feedback that was recorded by mistake, with its note and its effect on an idea.

        If the user has changed their mind instead, record the new verdict.
        """
        return workspace.memory.undo(feedback_id)

    _register_ideas(server, workspace)


def _register_ideas(server: MCPServer, workspace: Workspace) -> None:
    tool = tool_decorator(server, workspace)

    @tool(ADDS)
    def add_idea(
        title: str,
        summary: str = "",
        sources: Sources = (),
        user_connection: str = "",
        novelty_reason: str = "",
        actionability: str = "",
        priority: str = "",
        notes: Notes = "",
        liked: Annotated[
            bool,
            Field(
                description="Their response was clearly positive. This scores 1; do not record it again."
            ),
        ] = False,
    ) -> SavedIdea:
        """Save a concrete research direction that the user welcomed or asked to develop.

        If `resembles_rejected` is not empty, tell the user, with their earlier reason.
        """
        return workspace.memory.add_idea(
            title,
            sources=sources,
            liked=liked,
            summary=summary,
            user_connection=user_connection,
            novelty_reason=novelty_reason,
            actionability=actionability,
            priority=priority,
            notes=notes,
        )

    @tool(ADDS)
    def update_idea(
        idea_id: str,
        status: Annotated[
            Status | None,
            Field(
                description="Only if the user says that they reject it, will work on it, or have done it."
            ),
        ] = None,
        feedback: Annotated[
            str, Field(description="A short remark, such as why it is rejected.")
        ] = "",
        title: str = "",
        summary: str = "",
        sources: Sources = (),
        user_connection: str = "",
        novelty_reason: str = "",
        actionability: str = "",
        priority: str = "",
        notes: Notes = "",
    ) -> SavedIdea:
        """Refine an idea when the user clarifies it, or set its status. This gives it no score.

        Pass only what changes. Sources and notes are added, and replaced wording is kept in the notes.
        """
        texts = {"title": title, "summary": summary, "priority": priority, "notes": notes}
        return workspace.memory.update_idea(
            idea_id,
            status=status,
            sources=sources,
            feedback=feedback,
            user_connection=user_connection,
            novelty_reason=novelty_reason,
            actionability=actionability,
            **texts,
        )

    @tool(READS)
    def list_ideas(status: Status | None = None) -> Ideas:
        """List the saved ideas in full, rejected ones included, with their ids and scores."""
        return workspace.memory.ideas(status)
