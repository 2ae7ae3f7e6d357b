"""Plays one game of Pig against the computer, holding at 20.

pip install websockets
python3 web_player.py 192.168.1.20:21021
"""

import json
import secrets
import sys

from websockets.sync.client import connect

# A name belongs to its token. To keep a name, save its token and send it every time.
name, token = f"Script {secrets.randbelow(10000)}", secrets.token_hex(32)
pig = {"pig": {"target": 50, "computer": "hold10", "hints": False}}
answered: int | None = None

with connect(f"ws://{sys.argv[1]}/api/v1/play") as server:
    server.send(json.dumps({"name": name, "token": token}))
    server.send(json.dumps({"open": {"game": pig, "private": False}}))
    for message in map(json.loads, server):
        if message["type"] in ("refused", "goodbye"):
            sys.exit(message["text"])
        if message["type"] == "departed":
            break
        for line in message.get("lines", []):
            print(line)
        question = message.get("question")
        if question is None or question["id"] == answered:
            continue
        if "roll" in question["answers"]:
            mine = message["seats"][message["you"]]
            text = "roll" if mine["turn_total"] < 20 else "hold"
        else:
            text = "ready" if question["kind"] == "ready" else "no"
        answered = question["id"]
        answer = {"question": answered, "text": text, "salt": secrets.token_hex(32)}
        server.send(json.dumps({"answer": answer}))
