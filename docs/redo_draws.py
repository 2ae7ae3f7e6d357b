"""Redo the cards and dice of an exported game: python3 redo_draws.py FILE"""

import hashlib
import hmac
import json
import pathlib
import sys

game = json.loads(pathlib.Path(sys.argv[1]).read_bytes())["game"]
events = [it.popitem() for it in game["events"] if isinstance(it, dict)]
seed = bytes.fromhex(dict(events)["round_ended"]["seed"])
mix, n = bytes.fromhex(dict(events)["round_began"]["commitment"]), 0
assert hashlib.sha256(seed).digest() == mix, "this is not the promised seed"
for kind, body in events:
    if kind == "salted":
        mix = hashlib.sha256(mix + bytes.fromhex(body["salt"])).digest()
    play = body.popitem()[1].popitem()[1] if kind == "play" else {}
    faces = 11 if "card" in play else 6
    for shown in play.get("roll") or [play[k] for k in ("card", "die") if k in play]:
        texts = (mix + (n << 32 | i).to_bytes(8, "big") for i in range(2**32))
        tries = (hmac.digest(seed, text, "sha256")[0] for text in texts)
        due, n = next(b for b in tries if b < 256 - 256 % faces) % faces + 1, n + 1
        assert shown == due, f"draw {n} is {shown}, but the seed gives {due}"
print(f"All {n} draws follow from the seed.")
