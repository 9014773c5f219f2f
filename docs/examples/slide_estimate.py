"""Guide the search with a guess of how far the goal is. A guess that is never too high finds the shortest."""

from puzzlekiosk import slide


def wrong_rows_and_columns(board, goal):
    """A tile in the wrong row needs a move up or down, and one in the wrong column a move sideways."""
    total = 0
    for cell, tile in enumerate(board):
        if tile != 0:
            home = goal.index(tile)
            total += (cell // 3 != home // 3) + (cell % 3 != home % 3)
    return total


solution = slide.solve("7 2 4/5 0 6/8 3 1", estimate=wrong_rows_and_columns)
print(slide.show(solution, solution.start))
