# cython: language_level=3, boundscheck=True, wraparound=False, cdivision=True, auto_pickle=False
"""Checks a proof file against the rules alone. docs/proofs.md defines the format.

Nothing here comes from the search or the kernel. A number from the file indexes only objects
whose bounds Cython checks, or a C array after `legal`, `position` or `is_symmetry` has passed it.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memchr, memcmp, memcpy, memset

import lzma
import re
from array import array
from collections import deque
from itertools import product
from math import prod

ctypedef unsigned long long uint64_t  # Cython takes stdint's for a long, which Windows keeps short

MAX_BODY = 1 << 36       # bytes, decompressed
MAX_STREAM = 1 << 29     # bytes in one lemma
MAX_LEMMAS = 1 << 22
MAX_GIVEN = 400          # lemmas that one file leaves to others
MAX_BRANCHES = 1 << 26   # in one lemma
MAX_HELD = 1 << 22       # branches in one lemma's games of blocking
MAX_DEPTH = 400          # plies; the rules imply it, but the stack should not depend on them
MAX_RECALLED = 128       # sequences of threats that AGAIN can name
MAX_XZ_MEMORY = 1 << 27
FIRST_GAMES = 6          # those that version 1 has numbers for

cdef enum:
    BRANCH = 0xF0
    SAME = 0xF1
    DECIDED = 0xF2
    CITE = 0xF3
    BLOCKED = 0xF4
    THREATS = 0xF8
    AGAIN = 0xF9

cdef enum:
    GIVEN = 2  # added to a lemma's goal


class Rejected(ValueError):
    """The file proves nothing; the message says where it fails."""


include "body.pxi"
include "rules.pxi"
include "blocking.pxi"
include "guards.pxi"
include "threats.pxi"


def check(file, statement=None):
    """The position that a binary file is about, its value, the nodes and lemmas checked, and the
    statements that it takes as given. It proves nothing until each of those has its part.

    With a statement, the file must be the part that proves it, and the value is None.
    """
    body = Body(file)
    game = body.number(1)  # after version 1, the length of its name
    if body.version == 1 and game >= FIRST_GAMES:
        raise Rejected(f"there is no game number {game}")
    name = list(GAMES)[game] if body.version == 1 else body.take(game).decode("latin-1")
    cdef Rules rules = Rules(name)
    if bool(rules.traits & WIDE) != (body.version == WIDE_VERSION):
        raise Rejected(f"{name} has no proofs of version {body.version}")
    heading, position = bytes([len(name), *name.encode()]), body.take(rules.position_bytes)
    cdef Position root = rules.position(position)
    claim = body.number(1)
    if claim == EMPTY and body.version >= IN_FOLDER:
        goals, value = [tuple(body.take(2))], None
        if statement is None:
            raise Rejected("this is one part of a proof; verify its whole folder")
        if statement != heading + position + bytes(goals[0]):
            raise Rejected("this part proves another statement")
    elif statement is not None:
        raise Rejected("this is not a part")
    elif claim in (X, O, DRAW):
        goals = [(X, False), (O, False)] if claim == DRAW else [(claim, True)]
        value = "draw" if claim == DRAW else "win" if claim == root.side else "loss"
    else:
        raise Rejected(f"there is no outcome number {claim}")
    cdef Checker checker = Checker(rules, [body.cells(rules.size) for _ in range(body.number(1))])
    for _ in range(within(body.number(4), MAX_LEMMAS, "lemmas")):
        checker.lemma(body)
    body.finish()

    key = key_bytes(rules.key(&root, checker.identity))
    for prover, must_win in goals:
        if not {(key, prover, must_win), (key, prover, True)} & set(checker.lemmas):
            goal = "wins" if must_win else "never loses"
            raise Rejected(f"the claim is unproven: no lemma shows that {'.XO'[prover]} {goal}")
    # Marks only grow from part to part, so no part can come to rest on itself.
    for given in checker.given if statement is not None else ():
        if given[:rules.size].count(EMPTY) >= position[:rules.size].count(EMPTY):
            raise Rejected("a given lemma has no more marks than its part, so it could be a cycle")
    lemmas = len(checker.lemmas) - len(checker.given)
    return rules.text(&root), value, checker.nodes, lemmas, [heading + g for g in checker.given]


cdef bytes key_bytes(Key key):
    return (<const char*>&key)[:sizeof(Key)].rstrip(b"\0")


cdef bytes packed_cells(cells):
    return array("H", cells).tobytes()


@cython.final
cdef class Checker:
    cdef Rules rules
    cdef Guards guards
    cdef Threats threats            # None unless the game allows them
    cdef bytes identity
    cdef list symmetries
    cdef list lemmas                # (key, prover, must_win) of those that have passed
    cdef list given                 # the position, prover and goal of those left to other files
    cdef uint64_t nodes
    cdef int max_depth, max_branches
    cdef int last_win               # only a guess at the next win in one, tried first
    # The lemma in hand:
    cdef int prover
    cdef bint must_win
    cdef const uint8_t[::1] stream
    cdef Py_ssize_t offset
    cdef Py_ssize_t branches        # begun so far
    cdef set held                   # the sets of lines that games of blocking have branched on
    cdef object sequences           # the latest of threats, newest first
    cdef object key_store
    cdef uint64_t[:, ::1] keys      # of each branch once it is finished, and zero until then

    def __init__(self, Rules rules, list symmetries):
        for number, image in enumerate(symmetries):
            if not rules.is_symmetry(image):
                raise Rejected(f"symmetry {number} does not preserve the rules")
        self.rules, self.lemmas, self.given = rules, [], []
        self.symmetries = [packed_cells(image) for image in symmetries]
        self.guards = Guards(rules)
        if rules.traits & WIDE and not rules.traits & LINE_LOSES:
            self.threats = Threats(rules)
        self.identity = packed_cells(range(rules.size))
        self.max_depth, self.max_branches = MAX_DEPTH, MAX_BRANCHES
        self.key_store = bytearray()
        self.make_room(1024)

    cdef make_room(self, Py_ssize_t branches):
        self.keys = None  # a bytearray cannot grow while it is viewed
        self.key_store += bytes(8 * self.rules.key_words * branches - len(self.key_store))
        self.keys = memoryview(self.key_store).cast("Q", (branches, self.rules.key_words))

    cdef int lemma(self, body) except -1:
        position = body.take(self.rules.position_bytes)
        cdef Position p = self.rules.position(position)
        prover, goal = body.take(2)
        if prover not in (X, O) or goal > (GIVEN + 1 if body.version >= IN_FOLDER else 1):
            raise Rejected(f"lemma {len(self.lemmas)} has an unknown prover or goal")
        self.prover, self.must_win = prover, goal % GIVEN
        if goal >= GIVEN:
            self.given.append(position + bytes([prover, goal % GIVEN]))
            within(len(self.given), MAX_GIVEN, "given lemmas")
        else:
            self.stream = body.take(within(body.number(4), MAX_STREAM, "bytes in a lemma"))
            self.offset, self.branches, self.held = 0, 0, set()
            self.sequences = deque(maxlen=MAX_RECALLED)
            self.node(&p, 0)
            if self.offset < self.stream.shape[0]:
                self.fail(&p, "the strategy goes on after every game has ended")
        key = key_bytes(self.rules.key(&p, self.identity))
        self.lemmas.append((key, self.prover, self.must_win))
        return 0

    cdef int node(self, const Position* p, int depth) except -1:
        """Returns only if the stream's next node shows that the prover reaches the goal from p."""
        cdef Position after
        cdef int token
        if depth > self.max_depth:
            self.fail(p, f"the depth is past the limit of {self.max_depth} plies")
        if p.outcome != EMPTY:
            if p.outcome == self.prover or (p.outcome == DRAW and not self.must_win):
                return 0
            self.fail(p, f"the game ends and {'.XO'[self.prover]} has "
                         f"{'only drawn' if p.outcome == DRAW else 'lost'}")
        if p.side == self.prover and self.wins_at_once(p):
            return 0
        self.nodes += 1
        if self.nodes % 4096 == 0:
            with nogil:  # let other threads and Ctrl-C in
                pass
            PyErr_CheckSignals()

        token = self.byte(p)
        if token == DECIDED:
            if not (self.rules.decided(p, self.prover, self.must_win)
                    or self.guards.hold(p, self.prover, self.must_win)):
                self.fail(p, "the game is not decided")
        elif token == CITE:
            self.cite(p)
        elif p.side == self.prover and self.threats is not None and token in (THREATS, AGAIN):
            if not self.threats.win(self.sequence(p, token)):
                self.fail(p, "the sequence of threats does not win")
        elif p.side == self.prover:
            if self.rules.traits & WIDE:
                token = token << 8 | self.byte(p)
            if not self.rules.legal(p, token):
                self.fail(p, f"cell {token} is an illegal move")
            self.rules.play(p, token, &after)
            self.node(&after, depth + 1)
        elif token == BRANCH:
            self.branch(p, depth)
        elif token == BLOCKED and self.rules.traits & BLOCKABLE and not self.must_win:
            self.blocking(p, open_lines(self.rules, p))
        elif token == SAME:
            self.same(p)
        else:
            self.fail(p, f"the defences are missing: found the byte {token} in their place")
        return 0

    cdef bint wins_at_once(self, const Position* p) noexcept:
        cdef Position after
        cdef int n, cell
        if self.threats is not None:
            return self.threats.wins_at_once(p)
        for n in range(-1, self.rules.size):
            cell = self.last_win if n < 0 else n
            if self.rules.legal(p, cell):
                self.rules.play(p, cell, &after)
                if after.outcome == p.side:
                    self.last_win = cell
                    return True
        return False

    cdef int branch(self, const Position* p, int depth) except -1:
        cdef Position after
        cdef Py_ssize_t n = self.branches
        cdef int cell
        if n == self.max_branches:
            self.fail(p, f"the lemma is past the limit of {self.max_branches:,} branches")
        if n == self.keys.shape[0]:
            self.make_room(n + n // 4)
        self.branches += 1
        self.keys[n, 0] = 0
        for cell in range(self.rules.size):
            if self.rules.legal(p, cell):
                self.rules.play(p, cell, &after)
                self.node(&after, depth + 1)
        cdef Key key = self.rules.key(p, self.identity)
        memcpy(&self.keys[n, 0], &key, 8 * self.rules.key_words)
        return 0

    cdef bytes sequence(self, const Position* p, int token):
        cdef int number = self.byte(p)
        if token == AGAIN:
            if number >= len(self.sequences):
                self.fail(p, f"there is no sequence {number} back")
            return self.sequences[number]
        cells = wide_cells(bytes([self.byte(p) for _ in range(2 * number)]))
        if max(cells, default=0) >= self.rules.size:
            self.fail(p, f"there is no cell {max(cells)}")
        self.sequences.appendleft(packed_cells(cells))
        return self.sequences[0]

    cdef int blocking(self, const Position* p, frozenset lines) except -1:
        """Returns only if the stream shows that the opponent, to move, can make none of `lines`."""
        cdef int token = self.byte(p)
        self.nodes += 1
        PyErr_CheckSignals()
        while token == PAIR:
            lines, token = after_pair(lines, self.cell(p), self.cell(p)), self.byte(p)
        if token == BRANCH and len(self.held) < MAX_HELD:
            tried = 0
            for _ in range(self.byte(p)):
                attack, block = self.cell(p), self.cell(p)
                if not any([line & attack for line in lines]):  # so the recursion ends
                    self.fail(p, "an attack is on none of the lines")
                self.blocking(p, after_exchange(lines, attack, block))
                tried |= attack
            if not covers_every_attack(lines, tried):
                self.fail(p, "an attack is left out of the game of blocking")
            self.held.add(packed(lines))
        elif not (token == NO_LINES and not lines or token == KNOWN and packed(lines) in self.held):
            self.fail(p, f"the byte {token} does not show that the lines are blocked")
        return 0

    cdef object cell(self, const Position* p):
        """As a set of one."""
        cell = <object>self.byte(p)
        if cell >= self.rules.size:
            self.fail(p, f"there is no cell {cell}")
        return 1 << cell

    cdef int same(self, const Position* p) except -1:
        cdef Py_ssize_t n = self.varint(p)
        cdef Key key = self.turned_key(p)
        if n >= self.branches or self.keys[n, 0] == 0:
            self.fail(p, f"branch {n} is not finished, so relying on it could be a cycle")
        if memcmp(&key, &self.keys[n, 0], 8 * self.rules.key_words):
            self.fail(p, f"the symmetry does not give the position of branch {n}")
        return 0

    cdef int cite(self, const Position* p) except -1:
        cdef Py_ssize_t n = self.varint(p)
        turned = key_bytes(self.turned_key(p))
        if n >= len(self.lemmas):
            self.fail(p, f"lemma {n} is not an earlier one, so relying on it could be a cycle")
        key, prover, must_win = self.lemmas[n]
        if key != turned:
            self.fail(p, f"the symmetry does not give the position of lemma {n}")
        if prover != self.prover or must_win < self.must_win:
            self.fail(p, f"lemma {n} has another prover or a weaker goal")
        return 0

    cdef Key turned_key(self, const Position* p) except *:
        cdef int n = self.byte(p)
        if n >= len(self.symmetries):
            self.fail(p, f"there is no symmetry {n}")
        return self.rules.key(p, <bytes>self.symmetries[n])

    cdef Py_ssize_t varint(self, const Position* p) except -1:
        cdef int place, byte, number = 0
        for place in range(4):
            byte = self.byte(p)
            number |= (byte & 0x7F) << 7 * place
            if byte < 0x80:
                return number
        return self.fail(p, "a number is longer than four bytes")

    cdef int byte(self, const Position* p) except -1:
        if self.offset == self.stream.shape[0]:
            self.fail(p, "the strategy ends, and the answer to this position is missing")
        self.offset += 1
        return self.stream[self.offset - 1]

    cdef int fail(self, const Position* p, str why) except -1:
        where = f"lemma {len(self.lemmas)}, after byte {self.offset}, at {self.rules.text(p)}"
        raise Rejected(f"{where}: {why}")
