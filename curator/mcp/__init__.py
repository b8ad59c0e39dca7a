"""The MCP server: the front end for agents. It needs the extra `mcp`."""
