"""An opponent for classic with one fault: faulty_engine.py PROTOCOL FAULT LOG.

It shows the fault only when LOG does not exist yet, which is in its first process. Otherwise it
plays the first free cell. It appends each line that it reads to LOG.
"""

import os
import sys
import time
from pathlib import Path

protocol, fault, log = sys.argv[1], sys.argv[2], Path(sys.argv[3])
if log.exists():
    fault = "none"


def lines():
    with log.open("a", buffering=1) as file:
        for line in sys.stdin:
            file.write(line)
            yield line.split()


def answer(prefix, move):
    if fault == "crash":
        sys.exit(3)
    if fault == "last-words":  # more than a pipe holds
        sys.exit("".join(f"\x1b[31mline {number}\x07\n" for number in range(20_000)))
    if fault == "killed":
        os.kill(os.getpid(), 9)
    if fault == "hang":
        time.sleep(600)
    while fault == "babble":
        print("info string thinking")
    while fault == "endless-line":
        sys.stdout.buffer.write(b"\xff" * 4096)
    if fault == "own-moves":
        move = "2 2"
    print(prefix + ("9 9" if fault == "illegal" else move), "a comment", flush=True)


reader = lines()
for words in reader:
    if protocol == "codingame":
        answer("", " ".join(min(next(reader) for _ in range(int(next(reader)[0])))))
    elif words[0] in ("ugi", "isready"):
        print("ugiok" if words[0] == "ugi" else "readyok", flush=True)
    elif words[0] == "position":
        free = [row + column for row in "ABC" for column in "123" if row + column not in words]
    elif words[0] == "go":
        answer("bestmove ", free[0])
    elif words[0] == "query" and fault == "other-rule":
        print("response p1win", flush=True)
    elif words[0] == "quit":
        break
