"""Helpers for the tests of chambers."""


def with_clue(deal, part, facts):
    return deal._replace(clues=(*deal.clues[:part], facts, *deal.clues[part + 1 :]))


def codes_without(riddle, dressing, deal, part, enough=24):
    """Codes that remain for a player who lacks one clue, as far as `enough`."""
    found = set()
    for rival in riddle.rivals(dressing, deal, part):
        for code in riddle.codes(with_clue(deal, part, rival)):
            found.add(code)
            if len(found) == enough:
                return found
    return found
