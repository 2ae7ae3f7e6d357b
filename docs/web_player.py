"""Plays a game of Pig against the computer, holding at 20. Needs: pip install websockets

Run it with the host's address: python3 web_player.py 192.168.1.20:21021
"""

import json
import secrets
import sys

from websockets.sync.client import connect

name, token = f"Script {secrets.randbelow(10000)}", secrets.token_hex(32)
pig = {"pig": {"target": 50, "computer": "hold10", "hints": False}}
answered: int | None = None
with connect(f"ws://{sys.argv[1]}/api/v1/play") as server:
    server.send(json.dumps({"name": name, "token": token}))
    server.send(json.dumps({"open": {"game": pig, "private": False}}))
    for message in map(json.loads, server):
        if message.get("refusal") == "paused" and answered is not None:
            answered = None  # The question comes again when play goes on.
            continue
        if message["type"] in ("refused", "goodbye", "departed"):
            sys.exit(None if message["type"] == "departed" else message["text"])
        for line in message.get("lines", []):
            print(line)
        question = message.get("question")
        if question and question["id"] != answered:
            answered, text = question["id"], "ready" if question["kind"] == "ready" else "no"
            if "roll" in question["answers"]:
                text = "roll" if message["seats"][message["you"]]["turn_total"] < 20 else "hold"
            answer = {"question": answered, "text": text, "salt": secrets.token_hex(32)}
            server.send(json.dumps({"answer": answer}))
