"""Finds boards in text.

`lines` tidies the text, `groups` parts one board from the next, and `layout` and `cells` read each board.
A board holds each tile once, so a misreading almost never yields a board, and the reader can be generous.
Where two readings both yield a board, the reader refuses and names both.
"""
