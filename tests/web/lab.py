"""The Lab view, driven through the web core."""

import json
from html import unescape

from mantlet.web.core import Core
from mantlet.web.messages import Query, Request


class Lab:
    def __init__(self, home, query=""):
        self.core, self.query = Core(home), query
        self.page()

    def page(self):
        reply = self.core.answer(Request("GET", "/lab", self.query))
        if reply.status == 307:
            self.query = reply.headers["Location"].partition("?")[2]
            return self.page()
        assert reply.status == 200
        return unescape(reply.content.decode())

    def call(self, method, path, **body):
        return json.loads(
            self.core.answer(Request(method, path, "", json.dumps(body).encode())).content
        )

    def edit(self, side, **change):
        reply = self.call("POST", "/api/lab/cast", query=self.query, side=side, **change)
        self.query = reply.get("query", self.query)
        return reply

    def paste(self, side, text):
        return self.edit(side, text=text)

    def choose(self, **fields):
        self.query = Query(self.query).changed(**fields)
        return self.page()

    def ask(self):
        started = self.call("POST", "/api/lab/ask", query=self.query)
        return self.call("GET", f"/api/lab/{started['id']}") if "id" in started else started
