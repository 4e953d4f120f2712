"""Choosing a file."""

from collections.abc import Awaitable, Callable

from nicegui import ui
from nicegui.events import UploadEventArguments

from ...rules import Reason, Refused
from .elements import Tag, local_button


class Upload(ui.upload):
    """A file input that is not seen. `on_file` may raise `Refused`, which goes to `on_refusal`."""

    def __init__(
        self,
        most_megabytes: int,
        on_start: Callable[[], object],
        on_file: Callable[[UploadEventArguments], Awaitable[object]],
        on_refusal: Callable[[Refused], object],
    ) -> None:
        def refuse(refusal: Refused) -> None:
            self.reset()
            on_refusal(refusal)

        async def receive(sent: UploadEventArguments) -> None:
            try:
                await on_file(sent)
            except OSError:
                refuse(Refused(Reason.DISK_REFUSES))
            except Refused as refusal:
                refuse(refusal)
            else:
                self.reset()  # or the same file could not be chosen again

        super().__init__(
            auto_upload=True,
            max_file_size=most_megabytes * 1_000_000,
            on_upload=receive,
            on_rejected=lambda: refuse(Refused(Reason.FILE_TOO_BIG, most_megabytes)),
        )
        self.on("start", on_start, args=[])
        self.on("failed", lambda: refuse(Refused(Reason.FILE_NOT_SENT)), args=[])

    def button(self, label: str, classes: str = "button") -> Tag:
        return local_button(f"() => getHtmlElement({self.id}).querySelector('input').click()", label, classes)

    def button_for_text(self, label: str, field: Tag) -> Tag:
        """Return a button that sends what `field` holds as a file, since it may be too long for an event."""
        file = f"new File([getHtmlElement({field.id}).value + '\\n'], 'pasted.txt')"
        return local_button(f"() => getElement({self.id}).$refs.qRef.addFiles([{file}])", label)
