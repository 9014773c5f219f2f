"""Breadth-first search over a puzzle's rules and nothing else: what solvers are checked against."""

from functools import reduce


def distances_from(rules, origin, limit=None):
    """Each position within `limit` moves, with its distance."""
    distances, layer, moves = {origin: 0}, [origin], 0
    while layer and moves != limit:
        moves += 1
        found = (
            rules.apply_move(position, move) for position in layer for move in rules.legal_moves(position)
        )
        layer = [position for position in dict.fromkeys(found) if position not in distances]
        distances.update(dict.fromkeys(layer, moves))
    return distances


def all_shortest(rules, position, distances):
    """Every shortest way from a position to the origin of `distances`."""
    if distances[position] == 0:
        return [()]
    return [
        (move, *rest)
        for move in rules.legal_moves(position)
        if distances.get(after := rules.apply_move(position, move)) == distances[position] - 1
        for rest in all_shortest(rules, after, distances)
    ]


def play(rules, position, moves):
    """An illegal move raises."""
    return reduce(rules.apply_move, moves, position)
