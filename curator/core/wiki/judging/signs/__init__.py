"""The signs that a claim changes or restates a belief, though it may say so in other words.

No sign is enough alone. `lineup.py` gathers and weighs them.
"""
