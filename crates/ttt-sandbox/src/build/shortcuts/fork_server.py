"""Starts a copy of the script that is named for each terminal that it is sent, far sooner than Python starts.

Its stdin is a socket. Each copy is left an orphan, so that ttt adopts it.
"""

import sys

# Until a game begins, nothing may be imported from its folder.
del sys.path[0]

import _io
import _socket
import atexit
import fcntl
import gc
import os
import termios

# These are loaded once for all games, if the script uses them. After a fork, `random` takes a new seed by itself.
SLOW_MODULES = {"random", "re", "string", "copy", "enum", "typing", "dataclasses", "json", "platform", "numpy"}


def await_a_game() -> None:
    """Returns only in a new process, which has the terminal that was sent."""
    channel = _socket.socket(fileno=os.dup(0))
    channel.send(b".")
    while sent := channel.recvmsg(1, _socket.CMSG_LEN(4))[1]:
        terminal = int.from_bytes(sent[0][2], sys.byteorder)
        if parent := os.fork():
            os.close(terminal)
            os.waitpid(parent, 0)
            channel.send(bytes(4))
        elif os.fork():
            os._exit(0)
        else:
            os.setsid()
            fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
            for stream in range(3):
                os.dup2(terminal, stream)
            os.close(terminal)
            channel.send(os.getpid().to_bytes(4, sys.byteorder))
            channel.close()
            return
    sys.exit()


def leave_at_once() -> None:
    """Ends a game that went well without freeing its objects, which takes longer than playing it."""
    if has_succeeded:
        for thing in gc.get_objects():
            if isinstance(thing, _io._IOBase) and not thing.closed:
                thing.flush()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


has_succeeded = False
atexit.register(leave_at_once)
del sys.argv[0]
path = os.path.abspath(sys.argv[0])
with open(path, "rb") as file:
    code = compile(file.read(), path, "exec")
folder = os.path.dirname(path)
own_modules = {name.split(".")[0] for name in os.listdir(folder)}
for module in SLOW_MODULES.intersection(code.co_names) - own_modules:
    try:
        __import__(module)
    except ImportError:
        pass
gc.freeze()

await_a_game()
for output in (sys.stdout, sys.stderr):
    output.reconfigure(line_buffering=True)  # type: ignore[union-attr]
if "numpy.random" in sys.modules:
    sys.modules["numpy.random"].seed()
sys.path.insert(0, folder)
server = sys.modules["__main__"]
script = sys.modules["__main__"] = type(sys)("__main__")
script.__file__ = path
try:
    exec(code, vars(script))  # noqa: S102
except SystemExit as request:
    if request.code not in (None, 0):
        raise
has_succeeded = True
