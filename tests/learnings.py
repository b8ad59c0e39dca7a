"""Learnings and drafts that tests share."""

import shutil

from tests.support import SAMPLE, write

POOL = "docs/solutions/performance-issues/connection-pool-starvation.md"
BUDGET = "docs/solutions/patterns/retry-budget.md"
POOL_DRAFT = "learning:pool-exhausted-retry-storm"

CACHE = "docs/solutions/runtime-errors/stale-price-cache.md"
CACHE_TEXT = """\
---
name: stale-price-cache
type: bug
category: runtime-errors
keywords: [cache, prices]
module: checkout
date: 2026-01-05
---

# Checkout shows yesterday's prices

## Problem

Checkout kept showing old prices for an hour after a merchant changed the tariff.

## Symptoms

- The basket total differs from the invoice.

## Solution

Evict the Redis entry in `shop/pricing/cache.py` whenever a tariff row is committed.

## Why This Works

The cache key held only the product, so a new tariff version never replaced the stored entry.

## Prevention

- Put every input of a cached value into its key.
"""
NEW_SYMPTOM = "Grafana shows `price_cache_hits` at 100% during a rollout."
CACHE_DRAFT = CACHE_TEXT.replace("the invoice.\n", f"the invoice.\n- {NEW_SYMPTOM}\n").replace(
    "[cache, prices]", "[cache, redis]"
)
NOTES = """\
Thumbnails come out sideways

Portrait photos from phones were shown rotated in the gallery, and two customers reported it.

It turned out that the resizer drops the EXIF orientation tag without applying it to the pixels.

I changed `media/resize.py` to transpose each image before scaling, which fixed the gallery.

Always keep one rotated photo among the fixtures of an image pipeline.
"""


def copy_sample_learnings(root):
    """The sample's learnings and drafts, without its fleet, wiki and code."""
    shutil.copytree(SAMPLE / "docs/solutions", root / "docs/solutions")
    drafts = (SAMPLE / ".curator/inbox").glob("*.md")
    write(root, {f".curator/inbox/{draft.name}": draft.read_bytes() for draft in drafts})
    write(root, {"AGENTS.md": "Search docs/solutions first.\n"})
    return root


def decided(desk, draft, choice, params=None):
    """Decide a draft, and give the text of the document that this wrote."""
    write(desk.workspace.root, {".curator/inbox/draft.md": draft})
    proposal = desk.inbox.get("learning:draft", params)
    plan = desk.inbox.plan(proposal, choice)
    desk.inbox.commit(desk.inbox.answer(proposal, choice, plan))
    path = plan.result
    return path, (desk.workspace.root / path).read_bytes().decode(errors="replace")


def section(text, heading):
    """What stands under a heading, up to the next."""
    return text.split(f"# {heading}\n", 1)[1].split("\n#", 1)[0]
