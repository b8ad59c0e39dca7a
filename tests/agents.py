"""The MCP SDK's client on a real `curator mcp` process, for code that is not async."""

import json
import os
import sys
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters


class Agent:
    """`agent.call("search", query="pool")` gives the reply; `agent.fail(…)` the error's text."""

    def __init__(self, portal, client, root):
        self._portal, self.client, self.root = portal, client, root

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self.client.list_tools).tools}

    def result(self, tool, /, **arguments):
        return self._portal.call(self.client.call_tool, tool, arguments)

    def call(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def fail(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text


@contextmanager
def connected(root, cache=None, **options):
    environment = os.environ | ({"CURATOR_CACHE_DIR": str(cache)} if cache else {})
    arguments = ["-m", "curator", "-C", str(root), "mcp"]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=environment)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, **options)) as client,
    ):
        yield Agent(portal, client, root)
