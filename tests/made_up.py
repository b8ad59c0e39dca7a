"""Credentials for tests. They are put together at run time, so that no scanner finds one here."""

import random
import string


def noise(length, alphabet=string.ascii_letters + string.digits, seed=1):
    return "".join(random.Random(seed).choices(alphabet, k=length))


def token(seed=1):
    return "gh" + "p_" + noise(36, seed=seed)


def private_key(line_end="\n", closed=True):
    edge = "-----{} RSA PRIVATE" + " KEY-----"
    lines = [edge.format("BEGIN"), *(noise(64, seed=n) for n in range(4)), noise(6) + "=="]
    return line_end.join([*lines, edge.format("END")] if closed else lines[:3])
