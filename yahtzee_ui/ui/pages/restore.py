"""Restoring a backup, on the history page."""

import asyncio

from nicegui import ui
from nicegui.events import UploadEventArguments

from ...rules import Reason, Refused
from ...store import backup
from ...table import archive
from ..components.elements import Live, Tag, link
from ..components.pictures import progress_bar
from ..frame import Frame


def restore_button(frame: Frame) -> None:
    text, dialog, visitor = frame.text, frame.dialog, frame.visitor
    done = Live(0.0)

    def show_progress() -> None:
        def draw() -> None:
            dialog.heading(text("Restoring…"))
            progress_bar(text("Restoring…"), done)
            dialog.buttons()

        done.value = 0.0
        dialog.show(draw)

    def show_refusal(refusal: Refused) -> None:
        def draw() -> None:
            dialog.heading(text("Not restored"))
            Tag("p", "note", text("Nothing was changed."))
            dialog.buttons()

        upload.reset()
        dialog.show(draw)
        frame.refuse(refusal)

    def show_outcome(*lines: str) -> None:
        def draw() -> None:
            dialog.heading(text("Backup restored"))
            Tag("p", text=" ".join(lines), look={"role": "status"})
            with Tag("div", "buttons"):
                link("/history", text("Close"), "button primary", {"data-action": "cancel"})

        dialog.show(draw)

    async def restore(event: UploadEventArguments) -> None:
        show_progress()
        try:
            read = await _read(await event.file.read(), done)
            merged, resumed = await archive.restore(visitor.table, read, visitor.now())
        except Refused as refusal:
            show_refusal(refusal)
        else:
            show_outcome(
                text(
                    "Matches added: {added}. Updated: {updated}. Already here: {known}.", **merged._asdict()
                ),
                text("The match that was in play is back on the table.") * resumed,
            )

    upload = ui.upload(
        auto_upload=True,
        max_file_size=backup.MOST_BYTES,
        on_upload=restore,
        on_rejected=lambda: show_refusal(Refused(Reason.FILE_TOO_BIG, backup.MOST_MEGABYTES)),
    )
    # A small file can arrive, and be answered, before this event does.
    upload.on("start", lambda: None if dialog.is_open else show_progress(), args=[])
    upload.on("failed", lambda: show_refusal(Refused(Reason.FILE_NOT_SENT)), args=[])
    pick = f"() => getHtmlElement({upload.id}).querySelector('input').click()"
    Tag("button", "button", text("Restore a backup"), {"data-local": ""}).on("click", js_handler=pick)


async def _read(data: bytes, done: Live[float]) -> backup.Backup:
    """The worker thread only notes its progress; elements are changed from the event loop."""
    shares = [0.0]
    reading = asyncio.create_task(asyncio.to_thread(backup.read, data, shares.append))
    while not reading.done():
        await asyncio.wait([reading], timeout=0.2)
        done.value = 0.9 * shares[-1]  # the rest is for writing to the ledger
    return reading.result()
