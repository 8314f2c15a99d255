"""With TTT_SKIP_SLEEPS, a program with one thread skips each sleep of under 6 seconds, up to 5 minutes in all.

The screen is cleared without starting a shell, by the command of Windows too.
"""

import _thread
import os
import time

real_sleep = time.sleep
real_system = os.system
skipped = 0.0


def sleep(seconds: float) -> None:
    global skipped
    if 0 <= seconds < 6 and skipped < 300 and not _thread._count():
        skipped += seconds
    else:
        real_sleep(seconds)


def system(command: str) -> int:
    if str(command).lower().replace(" ", "") not in ("cls", "clear", "cls||clear", "clear||cls"):
        return real_system(command)
    os.write(1, b"\033[2J")
    return 0


vars(os)["system"] = system
if "TTT_SKIP_SLEEPS" in os.environ:
    vars(time)["sleep"] = sleep
