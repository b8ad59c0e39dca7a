"""The signs from the words that a claim and a belief share: are they about one thing?"""

import math
from itertools import pairwise

from rapidfuzz import fuzz

from curator.core.wiki.judging.statement import readings
from curator.core.wiki.language import lexicon
from curator.core.wiki.language.bags import cosine, mass, mean
from curator.core.wiki.language.wording import Wording, wording
from curator.core.wiki.nearby import Nearby
from curator.core.wiki.weighing.odds import Signs


def of_words(new: Wording, old: Wording, nearby: Nearby) -> Signs:
    ours, theirs = nearby.weights(new), nearby.weights(old)
    shared = {root: weight for root, weight in ours.items() if root in old.content}
    akin = {root: w * old.echoes(root) for root, w in ours.items() if root not in shared}
    of_belief = nearby.echoed(old, new)
    unshared = (lexicon.kindred().get(sense, ()) for sense in new.senses - old.senses)
    groups = old.kin.intersection(group for each in unshared for group in each)
    return {
        "share of the claim": mass(shared) / (mass(ours) + 0.3),
        "share of the claim, in other words": mass(akin) / (mass(ours) + 0.3),
        "share of the belief": sum(theirs[root] for root in shared) / (mass(theirs) + 0.3),
        "share of the belief, in any words": of_belief,
        "share of a clause of the claim": _best_clause(new, old, nearby),
        "share of a clause of the belief": _best_clause(old, new, nearby),
        "shared words": math.tanh(mass(shared)),
        "more shared words": math.tanh(mass(shared) / 3),
        "two shared words": len(shared) > 1,
        "the best shared word": max(shared.values(), default=0),
        "a word of this belief alone": any(
            nearby.spread[r] == 1 for r in shared if shared[r] > 0.4
        ),
        "a shared phrase": not set(pairwise(new.content)).isdisjoint(pairwise(old.content)),
        "kindred words": math.tanh(mass(akin)),
        "kindred groups": math.tanh(math.fsum(1 / (nearby.kin_spread[g] or 1) for g in groups)),
        "one field": cosine(new.subjects, old.subjects),
        "left of the belief": math.tanh(mass(theirs) * (1 - of_belief) / 2),
        "left of the claim": math.tanh((mass(ours) - mass(shared) - mass(akin)) / 3),
        "letters alike": fuzz.ratio(new.text.lower(), old.text.lower()) / 100,
        "wording alike": len(new.said & old.said) / (len(new.said | old.said) + 1),
        **{
            f"shared {role}s": math.tanh(
                sum(w for r, w in shared.items() if new.content[r].role == role)
            )
            for role in ("noun", "name", "verb", "modifier")
        },
    }


def _best_clause(said: Wording, by: Wording, nearby: Nearby) -> float:
    return max(nearby.echoed(wording(clause.text), by) for clause in readings(said.text))


def of_subjects(new: Wording, old: Wording, setting: Wording, nearby: Nearby) -> Signs:
    """`setting` is all that stands around the claim."""
    ours, theirs = new.names - old.content.keys(), old.names - new.content.keys()
    return {
        "opens alike": [*new.content][:1] == [*old.content][:1],
        "has the belief's subject": mean(map(new.echoes, sorted(old.subject))),
        "belief has its subject": mean(map(old.echoes, sorted(new.subject))),
        "belief's subject is around": any(
            r in setting.content for r in old.subject - new.content.keys()
        ),
        "qualifies a noun otherwise": _are_siblings(new, old),
        "another name": bool(ours and theirs),
        "lacks the belief's name": bool(theirs - setting.content.keys()),
        "names what other beliefs name": any(nearby.spread[root] for root in ours),
        "has other beliefs' subject": any(
            nearby.spread[root] and not old.echoes(root) for root in new.subject
        ),
    }


def _are_siblings(new: Wording, old: Wording) -> bool:
    """As "guest sessions" and "admin sessions" are."""
    ours, theirs = (
        {b.root for run in one.noun_runs for a, b in pairwise(run) if not other.echoes(a.root)}
        for one, other in ((new, old), (old, new))
    )
    return bool(ours & theirs)
