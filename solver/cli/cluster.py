"""The flags that `batch`, `prove` and `verify` share for working on a Dask cluster."""

import argparse


def add_cluster_flags(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=int, metavar="N", help="use N processes on this machine")
    where.add_argument(
        "--scheduler", metavar="ADDRESS", help="use a running Dask cluster, as in tcp://HOST:8786"
    )
