"""Real git repositories, with a bare remote on disk."""

from tests.support import git, write


def commit(root, message="work"):
    git(root, "add", "-A")
    git(root, "commit", "-qm", message)


def start(root, files):
    write(root, files)
    git(root, "init", "-q", "-b", "main")
    commit(root, "start")
    return root


def clones(root, *names):
    """Of a bare remote that has what `root` has."""
    git(root.parent, "clone", "-q", "--bare", root.name, "remote.git")
    for name in names:
        git(root.parent, "clone", "-q", "remote.git", name)
    return [root.parent / name for name in names]


def share(*checkouts):
    """Each commits, pulls and pushes in turn. Git's conflicts fail the test."""
    for checkout in checkouts:
        if git(checkout, "status", "--porcelain"):
            commit(checkout)
        git(checkout, "pull", "-q", "--no-rebase", "--no-edit")
        git(checkout, "push", "-q")
