"""The real command, which on SIGUSR1 prints what it still holds."""

import gc
import signal

from yahtzee_ui.cli import main


def report(*_):
    from nicegui import Client, Event, binding
    from yahtzee_ui.table import Table

    gc.collect()
    tables = sum(type(each) is Table for each in gc.get_objects())
    subscribers = sum(len(event.callbacks) for event in Event.instances)
    held = f"{len(Client.instances)} pages, {tables} tables, {subscribers} subscribers"
    print(f"held: {held}, {len(binding.bindings)} bindings", flush=True)


signal.signal(signal.SIGUSR1, report)
main()
