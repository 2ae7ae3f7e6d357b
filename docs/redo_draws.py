"""Redo the cards and dice of an exported game: python3 redo_draws.py FILE"""

import hashlib
import hmac
import itertools
import json
import pathlib
import sys

game = json.loads(pathlib.Path(sys.argv[1]).read_bytes())["game"]
events = [next(iter(event.items())) for event in game["events"] if isinstance(event, dict)]
seed = bytes.fromhex(dict(events)["round_ended"]["seed"])
mix, drawn = bytes.fromhex(dict(events)["round_began"]["commitment"]), 0
assert hashlib.sha256(seed).digest() == mix, "this is not the promised seed"
for kind, body in events:
    if kind == "salted":
        mix = hashlib.sha256(mix + bytes.fromhex(body["salt"])).digest()
    for play in [it for event in body.values() for it in event.values()] if kind == "play" else []:
        faces = 11 if "card" in play else 6
        for shown in play.get("roll") or [play[key] for key in ("card", "die") if key in play]:
            texts = (mix + drawn.to_bytes(4, "big") + n.to_bytes(4, "big") for n in itertools.count())
            tries = (hmac.digest(seed, text, "sha256")[0] for text in texts)
            due, drawn = next(b for b in tries if b < 256 - 256 % faces) % faces + 1, drawn + 1
            assert shown == due, f"draw {drawn} is {shown}, but the seed gives {due}"
print(f"All {drawn} draws follow from the seed.")
