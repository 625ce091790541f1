"""Runs a program until this one's input is closed, which happens however the server ends, even by a kill.

Without it, a tunnel could outlive Tabletop and keep its port open to the internet.
"""

import os
import signal
import subprocess
import sys
import threading

GRACE_SECONDS = 2


def stop_when_input_ends(program: subprocess.Popen[bytes]) -> None:
    os.read(0, 1)
    program.terminate()
    try:
        program.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        program.kill()


def main() -> None:
    # Ctrl+C, or a service manager's signal, reaches this process too. It must stay to stop the program.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(str(error))
    threading.Thread(target=stop_when_input_ends, args=[program], daemon=True).start()
    program.wait()


if __name__ == "__main__":
    main()
