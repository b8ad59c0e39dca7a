"""The Postgres connection pool of billing."""

from contextlib import contextmanager


@contextmanager
def short_session(pool):
    """Never sleep or call another service while this is open."""
    session = pool.acquire(timeout=30)
    try:
        yield session
        session.commit()
    finally:
        pool.release(session)
