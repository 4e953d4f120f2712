"""The floor: a bare NiceGUI page whose one key changes one attribute."""

import sys
from itertools import count

from nicegui import ui


@ui.page("/")
def page():
    taps = count(1)
    key = ui.element("button").props("data-key=1 data-taps=0").style("width: 60px; height: 60px")
    key.on("click", lambda: key.props(f"data-taps={next(taps)}"), args=[])


port = int(sys.argv[sys.argv.index("--port") + 1])
ui.run(host="127.0.0.1", port=port, tailwind=False, reload=False, show=False, reconnect_timeout=30)
