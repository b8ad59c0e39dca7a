"""Idempotency lets a client repeat a request: a key is served once, and its response is kept."""

import hashlib


class KeyReused(Exception):
    pass


def claim_key(session, shop_id, key, body):
    """The earlier request with this key, or None if this is the first."""
    digest = hashlib.sha256(body).hexdigest()
    earlier = session.insert_or_get("idempotency_keys", shop_id=shop_id, key=key, digest=digest)
    if earlier and earlier.digest != digest:
        raise KeyReused(key)
    return earlier
