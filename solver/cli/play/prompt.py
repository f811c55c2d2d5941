"""Ask the person at the terminal a question."""

import sys
from collections.abc import Mapping


class Quit(Exception):
    """The person typed `quit`, or the input ended."""


def ask(question: str) -> str:
    try:
        answer = input(f"{question}: ").strip()
    except EOFError:
        print()
        raise Quit from None
    except KeyboardInterrupt:
        print()  # so that the shell's prompt gets a line of its own
        raise
    if not sys.stdin.isatty():
        print()  # a terminal would have echoed the end of the line
    if answer.lower() == "quit":
        raise Quit
    return answer


def pick(question: str, choices: Mapping[str, str], expected: str, default: str = "") -> str:
    """Ask until the answer, in lower case, is a key of `choices`, and return its value."""
    while True:
        answer = ask(f"{question} [{default}]" if default else question) or default
        if answer.lower() in choices:
            return choices[answer.lower()]
        print(f"{objection(answer)} Enter {expected}.")


def objection(answer: str) -> str:
    if not answer:
        return "The entry is empty."
    if answer.removeprefix("-").isdecimal():
        return f"{answer[:20]} is out of range."
    return f"{answer[:20]!r} is not one of the choices."
