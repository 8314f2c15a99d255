"""With TTT_HURRY, a program with one thread skips each sleep of under 6 seconds, up to 5 minutes in all."""

import _thread
import os
import time

real_sleep = time.sleep
skipped = 0.0


def sleep(seconds: float) -> None:
    global skipped
    if 0 <= seconds < 6 and skipped < 300 and not _thread._count():
        skipped += seconds
    else:
        real_sleep(seconds)


if "TTT_HURRY" in os.environ:
    vars(time)["sleep"] = sleep
