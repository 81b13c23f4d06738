"""The front end for agents: an MCP server, and skills that explain when to use its tools."""
