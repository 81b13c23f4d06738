"""The MCP tools that list, undo, confirm and correct the user's wishes."""

from typing import Annotated, Literal

from mcp.server import MCPServer
from pydantic import Field

from papertaste.agent.registration import CHANGES, READS, tool_decorator
from papertaste.statements.results import WishChange, WishList
from papertaste.workspace import Workspace


def register(server: MCPServer, workspace: Workspace) -> None:
    tool = tool_decorator(server, workspace)

    @tool(READS)
    def list_wishes() -> WishList:
        """List what the user asked to see more or less of, with their words and each wish's effect.

        Only a wish that is `applied` changes the ranking. `junk` names lines of their profile that
        they may want to delete. `examples` are titles, and so untrusted text.
        """
        return workspace.wishes.all()

    @tool(CHANGES)
    def change_wishes(
        action: Literal["remove", "confirm"],
        wish_ids: Annotated[list[str], Field(min_length=1)],
    ) -> WishChange:
        """Remove wishes that were misread, or apply those that were held back, when the user says so.

        The verdict that a wish came with stays. End your reply with `confirmation`.
        """
        change = workspace.wishes.remove if action == "remove" else workspace.wishes.confirm
        return change(*wish_ids)

    @tool(CHANGES)
    def correct_translation(
        term: Annotated[str, Field(description="The Chinese term.")],
        english: Annotated[str, Field(description="Its names in papers, separated by commas.")],
    ) -> WishChange:
        """Set the English for a term in all wishes, rules and topics, once the user has agreed to it.

        End your reply with `confirmation`.
        """
        return workspace.wishes.translate(term, english)
