"""Restoring a backup, on the history page."""

import tempfile
from functools import partial

from nicegui import ui
from nicegui.events import UploadEventArguments

from ...game import Person
from ...rules import Reason, Refused
from ...scoreboard import people, restoring
from ...scoreboard.restoring import Restored
from ...store import backup
from ..components.elements import Button, Tag, link, local_button
from ..components.pictures import Progress
from ..frame import Frame
from ..who import ask_person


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
            if restored.stranger:
                _ask_who_saved_it(frame, restored.stranger)
            with Tag("div", "buttons"):
                link("/history", text("Close"), "button primary", {"data-action": "cancel"})

        dialog.show(draw)

    async def restore(event: UploadEventArguments) -> None:
        show_progress()
        try:
            with tempfile.TemporaryFile() as file:
                async for chunk in event.file.iterate():
                    file.write(chunk)
                restored = await restoring.restore(frame.device, file, frame.visitor.now(), progress.report)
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


def _ask_who_saved_it(frame: Frame, stranger: Person) -> None:
    """Until there is an answer they are two people, which a merge can always mend."""
    text, device = frame.text, frame.device

    async def same() -> None:
        await (
            people.become(device, stranger)
            if stranger.name
            else people.merge(device, stranger, frame.people.owner)
        )
        ui.navigate.to("/history")

    async def give(person: Person) -> None:
        await people.merge(device, stranger, person)
        ui.navigate.to("/history")

    question = text("The backup has games without a name. Who played them?")
    Tag(
        "h3",
        text=text("This backup is {name}’s. Are you {name}?", name=stranger.name)
        if stranger.name
        else question,
    )
    with Tag("div", "buttons"):
        Button(same, "button", text("That’s me"))
        if stranger.name:
            link("/history", text("No"))
        else:
            besides = {stranger.id, frame.people.owner.id}
            Button(partial(ask_person, frame, question, give, besides), "button", text("Someone else"))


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
    lines += [text("{before} is now {name}.", before=old, name=new) for old, new in restored.renamed[:10]]
    if restored.damaged:
        lines.append(text.set_aside(restored.damaged))
    if restored.on_table:
        lines.append(text("The match that was in play is back on the table."))
    return lines
