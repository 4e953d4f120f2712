"""Restoring a backup. A spreadsheet is passed on to the import."""

import asyncio
import contextlib
from collections.abc import MutableMapping
from functools import partial

from cachetools import TTLCache
from nicegui import ui
from nicegui.events import UploadEventArguments

from ...files import backup
from ...files.importing.cells import MOST_BYTES, sheets_in
from ...files.importing.steps import lack_of
from ...game import Person
from ...rules import Reason, Refused
from ...scoreboard import people, restoring
from ...scoreboard.open_match import is_blank
from ...scoreboard.restoring import Restored
from ..page.frame import Frame
from ..page.who import ask_person
from ..widgets.elements import Button, Tag, link
from ..widgets.pictures import Progress
from ..widgets.upload import Upload
from .bin import bring_back

NO_BACKUP = (Reason.FILE_IS_CSV, Reason.FILE_NOT_BACKUP, Reason.FILE_ENCODING)
# By device, the spreadsheet that waits for its import page.
HANDED_OVER: MutableMapping[str, bytes] = TTLCache(2 * MOST_BYTES, ttl=600, getsizeof=len)


def restore_upload(frame: Frame) -> Upload:
    text, dialog, progress = frame.text, frame.dialog, Progress()

    def show_progress() -> None:
        progress.report(0)
        with dialog.opened(text("Restoring…")):
            progress.bar(text("Restoring…"))
            dialog.buttons()

    def show_refusal(refusal: Refused) -> None:
        with dialog.opened(text("Not restored")):
            partly = text("Only part of it was restored. Try again: nothing will be doubled.")
            Tag("p", "note", partly if progress.share else text("Nothing was changed."))
            with dialog.buttons():
                if refusal.reason == Reason.FILE_IS_CSV:
                    link("/history/import", text("Import"), "button primary", {"data-action": "accept"})
        frame.refuse(refusal)

    def show_outcome(restored: Restored) -> None:
        with dialog.opened(text("Backup restored")):
            Tag("p", "lines", "\n".join(_summary(frame, restored)), {"role": "status"})
            if restored.left_out:
                back = partial(bring_back, frame, restored.left_out, "/history")
                Button(back, "button", text("Bring the deleted ones back"), {"data-action": "bring-back"})
            elif restored.outcomes["differs"]:
                link("/history/deleted", text("Deleted matches"))
            if restored.stranger:
                _ask_who_saved_it(frame, restored.stranger)
            dialog.buttons(on_close=partial(ui.navigate.to, "/history"))

    async def restore(sent: UploadEventArguments) -> None:
        show_progress()
        data = await sent.file.read()
        try:
            restored = await restoring.restore(frame.device, data, progress.report)
        except Refused as refusal:
            if refusal.reason in NO_BACKUP and len(data) <= MOST_BYTES and await _is_spreadsheet(data):
                HANDED_OVER[frame.device.id] = data
                frame.visitor.keep_clock()  # The import dates its games as soon as its page is asked for.
                raise Refused(Reason.FILE_IS_CSV) from None
            raise
        last, in_play = frame.visitor.state.open_match, frame.device.find(restored.in_play)
        if in_play and (not last or last.match.over or is_blank(last.match)):
            frame.visitor.state.keep(in_play)
        show_outcome(restored)

    # A small file can arrive, and be answered, before the event that says it is on its way.
    return Upload(
        backup.MOST_MEGABYTES, lambda: None if dialog.is_open else show_progress(), restore, show_refusal
    )


async def _is_spreadsheet(data: bytes) -> bool:
    with contextlib.suppress(Refused):
        return not await asyncio.to_thread(lambda: lack_of(sheets_in(data)))
    return False


def _ask_who_saved_it(frame: Frame, stranger: Person) -> None:
    """Ask whose backup it is. Until there is an answer, its owner is a separate person."""
    text, device = frame.text, frame.device

    async def same() -> None:
        if stranger.name:
            await people.become(device, stranger)
        else:
            await people.merge(device, stranger, frame.people.owner)
        ui.navigate.to("/history")

    async def give(person: Person) -> None:
        await people.merge(device, stranger, person)
        ui.navigate.to("/history")

    question = text("The backup has games without a name. Who played them?")
    if stranger.name:
        question = text("This backup is {name}’s. Are you {name}?", name=stranger.name)
    Tag("h3", text=question)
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
    said = [text("Matches added: {added}. Updated: {updated}. Already here: {known}.", **counts)]
    if count := outcomes["deleted"]:
        said.append(
            text.plural(
                "{n} match had been deleted here, and was left out.",
                "{n} matches had been deleted here, and were left out.",
                count,
            )
        )
    if count := outcomes["differs"]:
        said.append(
            text.plural(
                "{n} match has two versions. The later counts, and the other is under Deleted matches.",
                "{n} matches have two versions. The later counts, and the other is under Deleted matches.",
                count,
            )
        )
    said += [text("{before} is now {name}.", before=old, name=new) for old, new in restored.renamed[:10]]
    if restored.damaged:
        said.append(text.set_aside(restored.damaged))
    if restored.in_play:
        said.append(text("The match that was in play is open again."))
    return said
