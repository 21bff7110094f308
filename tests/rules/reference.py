"""The two games written again for icepool, sharing no code with the rules that they check."""

from functools import cache

from icepool import Die, d, highest, lowest


def ladder(die):
    return die.clip(1, 6)


def odds(die):
    """From No, and up to Yes, and."""
    return tuple(ladder(die).probability(rung) for rung in range(1, 7))


@cache
def bany(dice=1, worse=False, modifier=0, rerolls=()):
    one = d(6).map(lambda face: d(6) if face in rerolls else face)
    kept = one if dice == 1 else (lowest if worse else highest)(*[one] * dice)
    return ladder(kept + modifier)


def nightsky(score, difficulty=10, close_calls=False):
    return by_margin(d(20) + score - 10 - difficulty, close_calls)


def by_margin(margin, close_calls):
    rungs = {-2: 3, -1: 3, 0: 4, 1: 4} if close_calls else {}
    return margin.map(
        lambda m: rungs.get(m) or (1 if m <= -5 else 2 if m < 0 else 5 if m < 5 else 6)
    )


def opposed(mine, theirs):
    lead = (mine - theirs).reroll([0], depth="inf")
    return lead.map(lambda by: min(3 + by, 6) if by > 0 else max(4 + by, 1))


def increments(roll):
    return roll.map({1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2})


def task_step(progress, rung):
    if progress >= 4:
        return progress
    if rung == 1:
        return progress - (progress > 1)
    return progress + (rung >= 4) + (rung == 6)


def task(rolls, progress=0):
    """Progress after each of `rolls` in turn, stopping at 4."""
    reached = Die([progress])
    for roll in rolls:
        reached = reached.map(task_step, roll)
    return reached


def group(members, rounds=1):
    planned = len(members) * rounds
    if planned <= 3:
        each = 6 // planned
        return sum(roll.map({1: 0, 2: 0, 3: 0, 4: each, 5: each, 6: each + 1}) for roll in members)
    total = sum(rounds @ increments(roll) for roll in members)
    return total if planned <= 6 else total * 6 // planned


def personal(members):
    return sum((3 @ increments(roll)).map(lambda points: int(points >= 4)) for roll in members)
