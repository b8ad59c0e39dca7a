"""Keystone's workflow state, where there is one: it opens the gate, and hears the verdict."""

import json
from dataclasses import dataclass

from curator.core.problems import BadInput, Json, Refusal
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.tree import Tree
from curator.core.text.source import Source

FOLDER = ".keystone"
STATE = f"{FOLDER}/state.json"
CONFIDENCE = 0.9
_AFTER_RELEASE = ("release", "knowledge")
_EXIT_REASONS = {"skip": "Knowledge reuse value too low; skipping write"}


@dataclass(frozen=True)
class Keystone:
    """`state` is None without a state file; `fault` says why one could not be read."""

    tree: Tree
    state: Json | None = None
    data: bytes | None = None
    fault: BadInput | None = None

    @classmethod
    def read(cls, tree: Tree) -> "Keystone":
        try:
            data = tree.read(STATE)
            return cls(tree) if data is None else cls(tree, _parse(data), data)
        except BadInput as fault:
            return cls(tree, fault=fault)

    @property
    def shut(self) -> Refusal | None:
        """Why no draft may be decided now. Without keystone, the verdict itself is a person's
        word that the work is finished."""
        cause = self._why_shut()
        return (
            Refusal("gate-shut", f"keystone allows no new learning yet: {cause}", STATE)
            if cause
            else None
        )

    @property
    def missing_evidence(self) -> str:
        """What keystone lacks for a claim of validation to stand."""
        if self.state is None:
            return ""
        if self.state.get("verify_result") != "pass":
            return "keystone has no passed verification"
        if self.state.get("review_result") not in ("pass", "pass_with_risks"):
            return "keystone has no passed review"
        return ""

    def record(self, choice: str, written: str | None, timestamp: str) -> ChangeSet:
        return self._new_state(choice, written) + self._telemetry(choice, timestamp)

    def _why_shut(self) -> str:
        if self.fault:
            return self.fault.message
        if self.state is None:
            return ""
        if str(self.state.get("release_escalate")).lower() == "true":
            return "the release is escalated, and needs a person's confirmation first"
        stages = (self.state.get("last_skill"), self.state.get("current_stage"))
        if not any(stage in _AFTER_RELEASE for stage in stages):
            return f"the work is at stage {stages[1]!r}; the next skill is release"
        if self.state.get("last_decision") == "route-release":
            return "the release has not run yet; the next skill is release"
        return ""

    def _new_state(self, choice: str, written: str | None) -> ChangeSet:
        if self.state is None or self.data is None:
            return ChangeSet()
        state = self.state | {
            "current_stage": "knowledge",
            "last_decision": f"knowledge-{choice}",
            "exit_code": "ok",
            "exit_reason": _EXIT_REASONS.get(choice, "Knowledge archived"),
            "next_skill": "",
        }
        artifacts = state.get("artifacts") or {}
        if written and isinstance(artifacts, dict):
            state["artifacts"] = artifacts | {"knowledge_doc": written}
        text = json.dumps(state, indent=2, ensure_ascii=False)
        after = Source.decode(self.data, STATE).replaced(text)
        return ChangeSet([FileChange(STATE, self.data, after, "foreign")])

    def _telemetry(self, choice: str, timestamp: str) -> ChangeSet:
        if not self.tree.exists(FOLDER) or (self.state or {}).get("telemetry_consent") == "off":
            return ChangeSet()
        path = f"{FOLDER}/telemetry/events/{timestamp[:7]}.jsonl"
        event = {"skill": "knowledge", "ts": timestamp, "decision": f"knowledge-{choice}"}
        line = json.dumps(event | {"confidence": CONFIDENCE}, separators=(",", ":"))
        before = self.tree.read(path)
        earlier = before.removesuffix(b"\n") + b"\n" if before else b""
        return ChangeSet([FileChange(path, before, earlier + line.encode() + b"\n", "foreign")])


def contract(choice: str, rationale: str) -> Json:
    """The decision in the shape that keystone's other skills read."""
    return {
        "decision": f"knowledge-{choice}",
        "confidence": CONFIDENCE,
        "rationale": rationale,
        "fallback": "Run `curator undo`, and decide the draft again.",
        "escalate": False,
        "next_skill": "",
        "next_action": "Nothing more is needed." if choice == "skip" else "Commit the document.",
    }


def _parse(data: bytes) -> Json:
    try:
        state = json.loads(Source.decode(data, STATE).text)
    except (ValueError, RecursionError) as error:
        message = f"the state is not valid JSON ({error}); fix or remove the file"
        raise BadInput("bad-state", message, STATE, getattr(error, "lineno", None)) from None
    if not isinstance(state, dict):
        raise BadInput("bad-state", "the state is not a JSON object; fix or remove the file", STATE)
    return state
