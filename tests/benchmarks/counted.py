"""The real command, which on SIGUSR1 prints what it still holds."""

import gc
import signal

from yahtzee_ui.cli import main


def report(*_):
    from nicegui import Client, binding

    from yahtzee_ui.scoreboard import Scoreboard

    gc.collect()
    scoreboards = sum(type(each) is Scoreboard for each in gc.get_objects())
    held = f"{len(Client.instances)} pages, {scoreboards} scoreboards"
    print(f"held: {held}, {len(binding.bindings)} bindings", flush=True)


signal.signal(signal.SIGUSR1, report)
main()
