"""A server that wants a token, with a GM and players who call it."""

from scenes import GURPS, OSR
from starlette.testclient import TestClient

from mantlet.web.serving.app import create_app

PIP = GURPS["defender"] | {"name": "Pip", "side": "Party"}
RAIDER = GURPS["attacker"] | {"side": "Foes", "asked": False, "hp": 30, "dodge": 8}
DEN = {"system": "gurps", "initiative": "attacker", "fighters": [PIP, PIP | {"name": "Bo"}, RAIDER]}
HILD = OSR["defender"] | {"side": "Party"}
ORC = OSR["attacker"] | {"side": "Foes", "asked": False}
CAVE = {"system": "ose", "initiative": "attacker", "fighters": [HILD, ORC]}


class Caller:
    """One bearer of a token. A path with no leading slash is under the fight `den`."""

    def __init__(self, client, token, id=None):
        self.client, self.token, self.id = client, token, id

    def __call__(self, method, path="", body=None, status=200):
        path = path if path.startswith("/") else f"/api/fights/den/{path}".rstrip("/")
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        reply = self.client.request(method, path, json=body, headers=headers)
        assert status in (None, reply.status_code), reply.text
        return reply

    def fight(self, name="den"):
        return self("GET", f"/api/fights/{name}").json()

    def page(self, query=""):
        return self("GET", f"/seat?token={self.token}&{query}").text

    def act(self, status=200, /, *, body=None, **action):
        return self("POST", "actions", {"action": action} | (body or {}), status).json()

    def answer(self, answer, status=200, **keys):
        return self("POST", "answer", {"answer": answer} | keys, status).json()

    def swing(self, who="Raider", whom="Pip", **keys):
        """Hold an attack that hits."""
        body = {"hold": True, "rolls": {"attack": 10}} | keys
        return self.act(type="attack", who=who, whom=whom, body=body)

    def invite(self, *fighters, **keys):
        seat = self("POST", "seats", {"fighters": fighters} | keys).json()
        return Caller(self.client, seat["token"], seat["id"])


def a_gm(scenario=DEN, folder=None, token="the-gms"):
    client = TestClient(create_app(folder, token=token), "http://127.0.0.1:8484")
    client.follow_redirects = False
    gm = Caller(client, token)
    if scenario:
        gm("POST", "/api/fights", {"name": "den", "scenario": scenario, "seed": 1})
    return gm
