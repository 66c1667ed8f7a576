"""A bot that plays the free cell nearest to the last move."""
import json
import sys

for line in sys.stdin:
    turn = json.loads(line)
    last_row, last_col = turn["moves"][-1] if turn["moves"] else (2, 2)
    row, col = min(turn["free"], key=lambda cell: abs(cell[0] - last_row) + abs(cell[1] - last_col))
    # Without the flush, the answer stays in Python's buffer and the bot loses on time.
    print(row, col, flush=True)
