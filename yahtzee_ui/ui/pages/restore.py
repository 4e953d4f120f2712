"""Restoring a backup, on the history page."""

import tempfile

from nicegui import ui
from nicegui.events import UploadEventArguments

from ...rules import Reason, Refused
from ...scoreboard.merging import Restored
from ...store import backup
from ..components.elements import Tag, link, local_button
from ..components.pictures import Progress
from ..frame import Frame


def restore_button(frame: Frame) -> None:
    text, dialog, progress = frame.text, frame.dialog, Progress()

    def show_progress() -> None:
        def draw() -> None:
            dialog.heading(text("Restoring…"))
            progress.bar(text("Restoring…"))
            dialog.buttons()

        progress.report(0)
        dialog.show(draw)

    def show_refusal(refusal: Refused) -> None:
        def draw() -> None:
            dialog.heading(text("Not restored"))
            if progress.share:
                Tag(
                    "p",
                    "note",
                    text("Part of it is in. Restore it again for the rest: nothing will be doubled."),
                )
            else:
                Tag("p", "note", text("Nothing was changed."))
            dialog.buttons()

        upload.reset()
        dialog.show(draw)
        frame.refuse(refusal)

    def show_outcome(restored: Restored) -> None:
        def draw() -> None:
            dialog.heading(text("Backup restored"))
            Tag("p", "lines", "\n".join(_summary(frame, restored)), {"role": "status"})
            with Tag("div", "buttons"):
                link("/history", text("Close"), "button primary", {"data-action": "cancel"})

        dialog.show(draw)

    async def restore(event: UploadEventArguments) -> None:
        show_progress()
        try:
            with tempfile.TemporaryFile() as file:
                async for chunk in event.file.iterate():
                    file.write(chunk)
                restored = await frame.scoreboard.restore(file, frame.visitor.now(), progress.report)
        except OSError:
            show_refusal(Refused(Reason.DISK_REFUSES))
        except Refused as refusal:
            show_refusal(refusal)
        else:
            show_outcome(restored)

    upload = ui.upload(
        auto_upload=True,
        max_file_size=backup.MOST_BYTES,
        on_upload=restore,
        on_rejected=lambda: show_refusal(Refused(Reason.FILE_TOO_BIG, backup.MOST_MEGABYTES)),
    )
    # A small file can arrive, and be answered, before this event does.
    upload.on("start", lambda: None if dialog.is_open else show_progress(), args=[])
    upload.on("failed", lambda: show_refusal(Refused(Reason.FILE_NOT_SENT)), args=[])
    local_button(
        f"() => getHtmlElement({upload.id}).querySelector('input').click()", text("Restore a backup")
    )


def _summary(frame: Frame, restored: Restored) -> list[str]:
    text, outcomes = frame.text, restored.outcomes
    counts = {outcome: outcomes[outcome] for outcome in ("added", "updated", "known")}
    lines = [text("Matches added: {added}. Updated: {updated}. Already here: {known}.", **counts)]
    if outcomes["diverged"]:
        lines.append(
            text.plural(
                "{n} match was played on differently here and there. Both copies are kept.",
                "{n} matches were played on differently here and there. Both copies of each are kept.",
                outcomes["diverged"],
            )
        )
    if restored.damaged:
        lines.append(text.set_aside(restored.damaged))
    if restored.on_table:
        lines.append(text("The match that was in play is back on the table."))
    return lines
