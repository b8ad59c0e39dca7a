"""A retry waits with backoff, and draws on a budget that all callers of a dependency share."""

import random


class RetryBudgetExceeded(Exception):
    pass


class RetryBudget:
    """A token bucket: a success earns a tenth of a token, and a retry spends one."""

    def __init__(self, capacity=10):
        self.capacity = self.tokens = capacity

    def earn(self):
        self.tokens = min(self.capacity, self.tokens + 0.1)

    def spend(self):
        if self.tokens < 1:
            raise RetryBudgetExceeded
        self.tokens -= 1


def backoff_delay(attempt, retry_after=0):
    return max(retry_after, random.uniform(0, 2**attempt))
