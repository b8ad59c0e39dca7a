import string

import pytest

from curator.core.text.credentials import MASK, found_in, masked
from tests.made_up import noise, private_key, token

PASSWORD = "Tr0ub" + "4dor&3"
HEX = noise(40, "0123456789abcdef")


@pytest.mark.parametrize(
    ("place", "secret", "what"),
    [
        ("Use {} to push.", token(), "a GitHub token"),
        ("GITHUB_TOKEN={}", token(), "a GitHub token"),
        (
            "id: `{}`",
            "AK" + "IA" + noise(16, string.ascii_uppercase + "234567"),
            "an AWS access key",
        ),
        ("{}", "xo" + "xb-2048" + noise(30), "a Slack token"),
        ("({})", "s" + "k-ant-api03-" + noise(80), "an API key"),
        ("{}", "s" + "k_live_" + noise(24), "a Stripe key"),
        ("{}", "h" + "f_" + noise(34, string.ascii_letters), "a Hugging Face token"),
        ("cookie {}", ".".join(["ey" + "J" + noise(20)] * 2 + [noise(43)]), "a JSON web token"),
        ("```\n{}\n```", private_key(), "a private key"),
        ('"private_key": "{}\\n",', private_key("\\n"), "a private key"),
        ("> {}\n\nIt was cut short.", private_key("\n> ", closed=False), "a private key"),
        ("postgres://app:{}@db.internal/app", "horse" + "battery", "a password in a URL"),
        ("redis://:{}@cache:6379", "p@" + noise(8), "a password in a URL"),
        ("DB_PASSWORD={}", PASSWORD, "a password"),
        ('{{"password": "{}"}}', PASSWORD, "a password"),
        ("**Password:** `{}`", PASSWORD, "a password"),
        ("The password is {}.", "hunt" + "er2", "a password"),
        ("mysql --password {} app", PASSWORD, "a password"),
        ("aws_secret_access_key = {}", noise(20) + "/" + noise(19, seed=2), "a secret key"),
        ("apiKey: '{}',", HEX, "a secret key"),
        ('-H "Authorization: Bearer {}"', noise(32), "a secret key"),
    ],
)
def test_a_credential_is_found_and_masked_whole(place, secret, what):
    text = place.format(secret)
    [found] = found_in(text)
    assert (found.what, text[slice(*found.span)]) == (what, secret)
    assert masked(text) == place.format(MASK)
    assert found_in(masked(text)) == []
    assert secret[-6:] not in f"{found} {found!r} {found.to_json()}"


@pytest.mark.parametrize(
    "text",
    [
        "gh" + "p_" + "x" * 36,
        "AK" + "IAIOSFODNN7EXAMPLE",
        "s" + "k-learn-pipelines-need-a-fitted-scaler-first",
        private_key().partition("\n")[0] + " starts the file",
        "postgres://user:password@localhost/app postgres://postgres:postgres@db/app",
        "https://x-access-token:${GITHUB_TOKEN}@github.com https://ci:$TOKEN2@host",
        "https://registry.local:8080/@scope/name",
        "password: ${{ secrets.DB_PASSWORD_2 }}",
        "password = os.environ['PG15_PASSWORD']",
        "password: <your-password-1>",
        "password: required, and the password is argon2id",
        "API_KEY=your-api-key-goes-here-123",
        "token = settings.oauth2.refresh_token",
        "secret: payments-webhook-signing-v2",
        "token: /run/secrets/k8s/token2",
        f"Fixed in commit {HEX}; sha256: {HEX}; cache_key: {HEX}",
        "password: $2b$12$" + noise(53),
        "max_tokens: 4096",
    ],
)
def test_what_only_stands_for_one_is_left_alone(text):
    assert found_in(text) == []
    assert masked(text) == text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_counted_past_a_key_of_many(end):
    text = end.join(["# Title", private_key(end), "", f"{token(1)} {token(2)}"])
    assert [found.line for found in found_in(text)] == [2, 10, 10]
