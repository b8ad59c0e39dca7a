import hashlib

from curator.core.store.patch import digest


def test_large_versions_of_one_size_are_never_taken_for_each_other():
    versions = [b"x" * 1_500_000 + last for last in (b"a", b"b", b"a", b"c", b"b", b"b")]
    assert list(map(digest, versions)) == [hashlib.sha256(v).hexdigest() for v in versions]
