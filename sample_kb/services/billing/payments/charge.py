"""Billing charges a card without holding a connection while the payment provider answers."""

import time

from libs.http.retry import RetryBudget, backoff_delay
from services.billing.db.pool import short_session

BUDGET = RetryBudget()


def charge_card(pool, provider, charge):
    with short_session(pool) as session:
        session.save(charge, state="pending")
    outcome = call_provider(provider, charge)
    with short_session(pool) as session:
        session.save(charge, state=outcome)


def call_provider(provider, charge, attempts=5):
    for attempt in range(attempts):
        answer = provider.charge(charge.amount, idempotency_key=charge.id)
        if not answer.is_transient:
            BUDGET.earn()
            return answer.state
        BUDGET.spend()
        time.sleep(backoff_delay(attempt, answer.retry_after))
    return "pending"
