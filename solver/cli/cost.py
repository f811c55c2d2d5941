"""`ttt-solve cost POSITION`: estimate what a proof would take."""

from __future__ import annotations

import json

import solver
from solver.cli import options, status


def run(argv: list[str]) -> int:
    parser = options.Parser(
        "cost",
        "Estimate the search that would prove a position's value, from random lines of the proof.",
        "Ctrl-C prints the estimate so far.",
    )
    add = parser.add_argument
    add("position", metavar="POSITION", help="a board or a game's name")
    options.add_reading_flags(parser)
    add("--time", type=options.seconds, metavar="S", help="seconds (60, or inf with --probes)")
    add("--probes", type=options.count, metavar="N", help="stop after N probes")
    add("--threads", type=options.count, default=1, metavar="N", help="probes at once (default: 1)")
    add("--seed", type=options.count, default=0, metavar="N", help="for other probes (default: 0)")
    add("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args(argv)
    position = options.read_position(args.position, args)
    keywords = {name: getattr(args, name) for name in ("time", "probes", "threads", "seed")}
    latest: solver.Cost | None = None

    try:
        with status.line() as line:

            def show(so_far: solver.Cost) -> None:
                nonlocal latest
                latest = so_far
                line.set_description_str(f"{so_far.probes} probes: {_nodes(so_far)}")

            latest = solver.cost(position, progress=show, **keywords)
    finally:
        if latest:
            print(json.dumps(latest.to_dict()) if args.json else _describe(latest))
    return 0


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.12g}"


def _nodes(cost: solver.Cost) -> str:
    return f"about {cost.nodes:.2g} nodes (90% interval: {cost.low:.2g} to {cost.high:.2g})"


def _describe(cost: solver.Cost) -> str:
    seconds, hours = cost.core_hours * 3600, cost.core_hours
    time = f"{_rounded(seconds)} s on one core" if hours < 1 else f"{_rounded(hours)} core-hours"
    lines = [str(cost.position), f"Likely value for {cost.position.to_move}: {cost.likely_value}"]
    if not cost.probes:
        return "\n".join([*lines, f"Estimate: {cost.nodes:,.0f} nodes, or {time}, by solving it"])
    lines.append(f"Estimate: {_nodes(cost)}, or {time}")
    return "\n".join([*lines, f"Probes: {cost.probes}, of which {cost.contrary} went against it"])
