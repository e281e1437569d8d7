"""The types of the API's replies, from which its description is made.

Routes import these for the type checker alone. Most of the data comes from `render.reports` as
plain dicts, and `tests/web/test_openapi.py` holds it to these types, key by key.
"""

from mantlet.web.replies.attacks import Volley
from mantlet.web.replies.characters import Characters
from mantlet.web.replies.errors import Refusal
from mantlet.web.replies.files import Download, ReportFile
from mantlet.web.replies.jobs import JobStarted, JobStatus
from mantlet.web.replies.lab import JobResult
from mantlet.web.replies.reference import Examples, Register
from mantlet.web.replies.shields import ShieldDesign, WieldedShield

__all__ = [
    "Characters", "Download", "Examples", "JobResult", "JobStarted", "JobStatus", "Refusal",
    "Register", "ReportFile", "ShieldDesign", "Volley", "WieldedShield",
]  # fmt: skip
