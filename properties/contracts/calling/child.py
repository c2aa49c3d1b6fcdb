"""The child process: loads the target, then answers pickled calls until its input ends."""

import faulthandler
import os
import pickle
import random
import signal
import sys
import threading
import time
from functools import partial
from typing import Any

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import execute
from perceptron_proofs.properties.contracts.calling.libraries import load_library
from perceptron_proofs.properties.contracts.calling.locating import locate
from perceptron_proofs.properties.contracts.outcomes import Ending


def serve() -> None:
    # The pipes move aside, so that the target can neither read from them nor print into them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable(all_threads=False)
    threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()

    def send(message: Any) -> None:
        pickle.dump(message, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()

    name, options, sys.path[:] = pickle.load(requests)
    random.seed(options.seed)  # So that a random constructor repeats, too.
    np.random.seed(options.seed % 2**32)
    try:
        library = load_library(options.array, options.dtype)
        f = partial(locate(name), **options.kwarg)
    except ValueError as error:
        send(ValueError(str(error)))
        return
    send(None)
    while requests.peek(1):
        try:
            send(execute(f, library, pickle.load(requests)))
        except Ending as ending:
            send(type(ending)(str(ending)))  # Without the call, which the parent has.


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    serve()
