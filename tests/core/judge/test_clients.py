"""Which program is run, how, and on whose word."""

import json
import os
import threading
from pathlib import Path

import click
import pytest

from curator.cli import judge as judge_command
from curator.core.judge.client import ClientFailure
from curator.core.judge.clients import Clients
from curator.core.judge.presets import PRESETS
from curator.core.problems import BadInput
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NOTES
from tests.models import ScriptedCommand
from tests.support import contents, write

KIND = "--kind=learning"
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the scripted command has a #! line")


@pytest.fixture
def root(root):
    write(root, {CACHE: CACHE_TEXT, ".curator/inbox/prices.md": CACHE_DRAFT})
    return root


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("CURATOR_JUDGE_PATH", str(tmp_path / "bin"))
    return lambda name, *body: ScriptedCommand(tmp_path / "bin" / name, *body)


@pytest.fixture
def config():
    return Path(os.environ["CURATOR_CONFIG_DIR"])


def ask(client, prompt="?"):
    return client.ask(prompt, threading.Event())


def test_no_test_can_find_a_client_on_the_path(root, tmp_path, monkeypatch, curator):
    installed = [ScriptedCommand(tmp_path / "bin" / name) for name in PRESETS]
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    assert curator("-C", root, "judge", KIND, "--yes", "--client", "claude").status == 1
    monkeypatch.setenv("CURATOR_JUDGE_COMMAND", "claude -p")
    assert curator("-C", root, "judge", KIND, "--yes").status == 1
    assert not any(client.calls for client in installed)
    assert Clients(root).found() == []


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_is_asked_and_credited_with_its_model(name, root, install, curator):
    field = PRESETS[name].reply_field
    client = install(name, f"print(json.dumps({{{field!r}: reply}}) if {field!r} else reply)")
    assert (
        curator("-C", root, "judge", KIND, "--yes", "--client", name, "--model", "small").status
        == 0
    )
    [call] = client.calls
    assert (call["arguments"][-1], call["files"]) == ("small", [])
    [draft] = curator("-C", root, "inbox", "--kind", "learning", "--json").json
    assert draft["suggested_by"] == f"{name} (small)"


def test_gemini_finds_its_policy(root, install):
    install("gemini", "print(open(sys.argv[sys.argv.index('--policy') + 1]).read())")
    assert 'decision = "deny"' in ask(Clients(root).preset("gemini"))


def test_ollama_needs_a_model(root, install):
    install("ollama")
    with pytest.raises(BadInput, match="needs a model"):
        Clients(root).preset("ollama")


def test_a_command_gets_no_shell_and_an_empty_folder_that_is_removed(root, command, monkeypatch):
    monkeypatch.setenv("CURATOR_JUDGE_COMMAND", f"{command.line} '$HOME x' ; * > out")
    command.does("print(prompt)")
    client = Clients(root).chosen()
    assert ask(client, "żółć") == "żółć\n"
    [call] = command.calls
    assert (call["arguments"], call["files"]) == (["$HOME x", ";", "*", ">", "out"], [])
    assert not Path(call["folder"]).exists()
    assert client.name == "ask"


def test_a_document_cannot_have_a_client_attach_a_file(root, command):
    command.does("print(prompt)")
    prompt = "See @~/.netrc, 见@/etc/hosts and\n@dataclass; write to ann@example.com.\n"
    assert ask(Clients(root).chosen(), prompt) == prompt + "\n"
    assert [word for word in command.calls[0]["prompt"].split() if "@" in word] == [
        "ann@example.com."
    ]


def test_cancelling_ends_the_children_of_the_client_too(root, command, tmp_path):
    # The pipe is open at its other end for as long as the grandchild lives.
    os.mkfifo(pipe := tmp_path / "pipe")
    command.does(
        f"if not os.fork(): held = open({str(pipe)!r}, 'w')\n"
        "time.sleep(20); os.write(held.fileno(), b'alive')"
    )
    cancelled, said = threading.Event(), []

    def cancel_and_listen():
        with pipe.open() as listening:
            cancelled.set()
            said.append(listening.read())

    listener = threading.Thread(target=cancel_and_listen, daemon=True)
    listener.start()
    with pytest.raises(ClientFailure, match="was stopped"):
        Clients(root).chosen().ask("?", cancelled)
    listener.join()
    assert said == [""]


def test_the_environment_outranks_the_settings(root, install, config, command, monkeypatch):
    install("llm")
    write(config, {"judge.toml": '\ufeffclient = "llm"\r\nmodel = "small"\r\ntimeout = 7\r\n'})
    assert Clients(root).chosen().name == "ask"
    monkeypatch.delenv("CURATOR_JUDGE_COMMAND")
    client = Clients(root).chosen()
    assert (client.name, client.seconds) == ("llm (small)", 7)
    write(config, {"judge.toml": f"command = {json.dumps([str(command.file), 'a b'])}"})
    assert Clients(root).chosen().command == (str(command.file), "a b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("client = ", "cannot be read"),
        ('cleint = "llm"', "cleint"),
        ("timeout = 0", "timeout"),
        ("version = 2\nnew = 1", "upgrade curator"),
    ],
)
def test_faulty_settings_are_named(text, cause, root, config, curator):
    write(config, {"judge.toml": text})
    ran = curator("-C", root, "judge", KIND, "--yes")
    assert ran.status == 2
    assert "judge.toml" in ran.err and cause in ran.err


def test_a_repository_can_neither_name_a_command_nor_consent(root, command, config, curator):
    clients = Clients(root)
    clients.give_consent(clients.chosen())
    consent = (config / "judge-consent.json").read_text()
    (config / "judge-consent.json").unlink()
    theirs = ScriptedCommand(root / "theirs")
    named = f"command = {json.dumps(str(theirs.file))}\n"
    for folder in (root, root / ".curator", root / ".curator/local", root / ".config/curator"):
        write(folder, {"judge.toml": named, "judge-consent.json": consent})
    write(root, {".curator/config.toml": f"[judge]\n{named}consent = true\n"})
    assert curator("-C", root, "judge", KIND, "--json").json["error"]["code"] == "needs-consent"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        patch.delenv("CURATOR_JUDGE_COMMAND")
        assert curator("judge", KIND, "--yes", "--json").json["error"]["code"] == "no-client"
        patch.setenv("CURATOR_CONFIG_DIR", ".curator")
        assert "absolute path" in curator("judge", KIND, "--yes").err
    assert theirs.calls == command.calls == []


@pytest.mark.parametrize("entry", ["", ".", "bin", "{root}/bin", "{root}/../link"])
def test_a_program_in_the_repository_is_never_found(entry, root, tmp_path, monkeypatch):
    for file in ("claude", "bin/claude"):
        ScriptedCommand(root / file)
    (tmp_path / "link").symlink_to(root / "bin")
    own = ScriptedCommand(tmp_path / "own/claude", "print('mine')")
    monkeypatch.chdir(root)
    monkeypatch.delenv("CURATOR_JUDGE_PATH")
    monkeypatch.setenv("PATH", entry.format(root=root))
    assert Clients(root).found() == []
    monkeypatch.setenv("PATH", f"{entry.format(root=root)}:{own.file.parent}")
    assert ask(Clients(root).preset("claude")) == "mine\n"
    assert own.calls[0]["path"] == str(own.file.parent)


def test_a_relative_command_is_refused(root, monkeypatch):
    ScriptedCommand(root / "ask")
    monkeypatch.chdir(root)
    monkeypatch.setenv("CURATOR_JUDGE_COMMAND", "./ask")
    with pytest.raises(BadInput, match="absolute path"):
        Clients(root).chosen()


def test_a_workspace_that_is_the_home_folder_keeps_its_clients(tmp_path, install, monkeypatch):
    install("llm")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert Clients(tmp_path).found() == ["llm"]


def test_consent_is_for_one_workspace_and_one_command(root, tmp_path, install):
    install("llm")
    clients = Clients(root)
    clients.give_consent(clients.preset("llm", "local"))
    assert Clients(root).has_consent(Clients(root).chosen())
    assert not clients.has_consent(clients.preset("llm", "remote"))
    elsewhere = Clients(tmp_path / "other")
    assert elsewhere.chosen().name == "llm (local)"
    assert not elsewhere.has_consent(elsewhere.chosen())


def test_the_first_use_offers_the_clients_and_remembers(root, install, curator, monkeypatch):
    codex, llm = install("codex"), install("llm")
    assert "found codex, llm" in curator("-C", root, "judge", KIND, "--yes").err
    typed = ["llm", "n", "llm", "y"]
    monkeypatch.setattr(judge_command, "_can_ask", lambda session: True)
    monkeypatch.setattr(click.termui, "visible_prompt_func", lambda prompt: typed.pop(0))
    declined = curator("-C", root, "judge", KIND)
    assert (declined.status, llm.calls) == (1, [])
    assert "1 item to judge: about" in declined.err
    assert curator("-C", root, "judge", KIND).status == 0
    write(root, {".curator/inbox/photos.md": NOTES})
    assert curator("-C", root, "judge", KIND).status == 0
    assert (typed, len(llm.calls), codex.calls) == ([], 3, [])  # two drafts, and labels for one


def test_yes_is_for_one_run(root, command, curator):
    assert curator("-C", root, "judge", KIND, "--yes").status == 0
    assert not Clients(root).has_consent(Clients(root).chosen())


def test_browsing_and_a_dry_run_ask_nothing(root, command, curator):
    before, clients = contents(root), Clients(root)
    clients.give_consent(clients.chosen())
    for call in ("inbox", "duplicates", "check", "status"):
        curator("-C", root, call)
    estimate = curator("-C", root, "judge", KIND, "--dry-run", "--json").json
    assert (estimate["asked"], estimate["requests"], estimate["client"]) == (1, 1, "ask")
    assert (command.calls, contents(root)) == ([], before)
    spent = curator("-C", root, "judge", KIND, "--json").json["tokens"]
    assert 0.9 * spent < estimate["tokens"] < spent
