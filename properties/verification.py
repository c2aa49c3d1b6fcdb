"""Runs the proofs and the properties of some claims, as one stream of results."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from itertools import groupby

from perceptron_proofs.properties.catalog import properties_of
from perceptron_proofs.properties.declaring import Sampled, Tally, seed_of
from perceptron_proofs.properties.evidence import ProofOutcome, check_proof, judge
from perceptron_proofs.properties.records import Result
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.claim import Claim

# A deep search is split into shards, so that even one claim keeps every core busy.
DEEP_SHARDS, DEEP_EFFORT = 10, 5
USUAL_WORKERS = 4
"""A usual run gains little from more, and each takes memory."""


def has_second_solver() -> bool:
    return find_spec("cvc5") is not None


def _prove(ids: list[str], deep: bool) -> dict[str, ProofOutcome]:
    return {id: check_proof(CLAIMS[id], deep and has_second_solver()) for id in ids}


def _search(id: str, position: int, seed: int, effort: int) -> Tally:
    return properties_of(CLAIMS[id])[position].run(CLAIMS[id], seed, effort)


def _searches(claim: Claim, seed: int, deep: bool) -> list[Callable[[], Tally]]:
    effort = DEEP_EFFORT if deep else 1
    return [
        partial(_search, claim.id, position, seed_of(claim, seed, shard), effort)
        for position, found in enumerate(properties_of(claim))
        for shard in range(DEEP_SHARDS if deep and isinstance(found, Sampled) else 1)
    ]


def _command(claim: Claim, seed: int, deep: bool) -> str:
    return f"perceptron-proofs verify {claim.id} --seed {seed}" + " --deep" * deep


def examine(claim: Claim, *, seed: int = 0, deep: bool = False) -> Result:
    """One claim, in this process."""
    tallies = (search() for search in _searches(claim, seed, deep))
    return judge(claim, _prove([claim.id], deep)[claim.id], tallies, _command(claim, seed, deep))


def _pool(workers: int) -> ProcessPoolExecutor:
    # A worker's collector would otherwise walk, and so copy, all that it inherits.
    return ProcessPoolExecutor(workers, initializer=gc.freeze)


def verify(claims: Sequence[Claim], *, seed: int = 0, deep: bool = False) -> Iterator[Result]:
    """The results of `examine`, in order, from worker processes."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = (cores or 1) if deep else min(cores or 1, USUAL_WORKERS)
    pool = _pool(workers)
    try:
        # A paper's proofs share lemmas, so one worker checks them all. They start first.
        proofs: dict[str, Future[dict[str, ProofOutcome]]] = {}
        for _, group in groupby(claims, lambda claim: claim.paper):
            ids = [claim.id for claim in group]
            proofs |= dict.fromkeys(ids, pool.submit(_prove, ids, deep))
        if len(set(proofs.values())) >= workers:
            # No core is free meanwhile, so new workers can go on without the checker's memory.
            pool.shutdown()
            pool = _pool(workers)
        searches = [list(map(pool.submit, _searches(claim, seed, deep))) for claim in claims]
        for claim, futures in zip(claims, searches, strict=True):
            proof, tallies = proofs[claim.id].result()[claim.id], (x.result() for x in futures)
            yield judge(claim, proof, tallies, _command(claim, seed, deep))
    finally:
        pool.shutdown(cancel_futures=True)
