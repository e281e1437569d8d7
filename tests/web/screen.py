"""The Table as a browser would use it, through the web core: forms are read from its HTML."""

import json
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlencode

import mantlet
from mantlet.web.core import Core
from mantlet.web.messages import Request


class Page(HTMLParser):
    """A page's text, its button's action, and what each form would send."""

    def __init__(self, html):
        super().__init__()
        self.forms, self.controls, self.words, self.action = {}, {}, [], None
        self.buttons = {}  # the attributes of each, by its id
        self._form = self._select = None
        self.feed(html)
        self.text = " ".join(" ".join(self.words).split())

    def handle_data(self, data):
        self.words.append(data)

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        if tag == "button" and "id" in has:
            self.buttons[has["id"]] = has
        if tag == "form":
            self._form = has.get("id")
        elif has.get("id") == "go" and "data-action" in has:
            self.action = json.loads(has["data-action"])
        elif tag == "button" and "name" in has:
            self._note(self._form, has["name"], has["value"], False)
        elif tag == "select":
            self._select = has.get("name")
        elif tag == "option" and self._select:
            is_first = self._select not in self.forms.get(self._form, {})
            self._note(self._form, self._select, has["value"], is_first or "selected" in has)
        elif tag == "input" and "name" in has:
            is_sent = has.get("type") not in ("checkbox", "radio") or "checked" in has
            self._note(has.get("form", self._form), has["name"], has.get("value", ""), is_sent)

    def handle_endtag(self, tag):
        self._select = None if tag == "select" else self._select

    def _note(self, form, name, value, is_sent):
        self.controls.setdefault(name, []).append(value)
        if is_sent:
            self.forms.setdefault(form, {})[name] = value


class Screen:
    def __init__(self, home, scenario):
        self.core, self.saved = Core(home), mantlet.SavedFight("test")
        self.saved.start(scenario, mantlet.RandomDice(1))
        self.show()

    def __getitem__(self, name):
        return next(e.fighter for e in self.saved.now().fight.combatants if e.name == name)

    def get(self, path="", **query):
        reply = self.core.answer(Request("GET", f"/fights/test{path}", urlencode(query, True)))
        assert reply.status == 200
        return Page(reply.content.decode())

    def show(self, **query):
        self.page = self.get(**query)
        return self.page

    def pick(self, **fields):
        """Change some of the plan's fields. A double underscore stands for a dot."""
        changed = {name.replace("__", "."): value for name, value in fields.items()}
        assert set(changed) <= set(self.page.controls)
        return self.show(**{k: v for k, v in (self.page.forms["plan"] | changed).items() if v})

    def go(self, **rolls):
        self.saved.act(self.page.action, mantlet.TypedDice(rolls))
        return self.show()

    def press(self, id):
        """Press a button that takes an action, or one that brings up another plan."""
        button = self.page.buttons[id]
        if "data-query" in button:
            return self.show(**parse_qs(button["data-query"]))
        self.saved.act(json.loads(button["data-action"]))
        return self.show()

    def _post(self, route, **body):
        sent = Request("POST", f"/api/fights/test/{route}", body=json.dumps(body).encode())
        reply = json.loads(self.core.answer(sent).content)
        for action in reply.get("actions", ()):
            self.saved.act(action)
        self.show()
        return reply.get("error")

    def edit(self, who, typed):
        """Save a fighter's form with these fields changed. Returns any refusal."""
        page = self.get("/fighter", who=who)
        assert set(typed) <= set(page.controls)
        fields = page.forms["fighter-form"] | typed
        return self._post("form", who=who, was=json.loads(fields.pop("was")), fields=fields)

    def tool(self, name, /, *who, dialog="several", **typed):
        """Send one of the forms that act on several. Returns any refusal."""
        page = self.get("/fighter", who=dialog)
        assert set(typed) <= set(page.controls)
        return self._post("tool", who=who, fields=page.forms.get(f"{name}-tool", {}) | typed)
