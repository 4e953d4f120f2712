"""Finding and starting Chromium."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
FEATURES_OFF = (
    # Each new window would draw the address bar's popups in a process of their own, at a third of its cost.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    # Chromium heeds only the last such list, so this one repeats Playwright's.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin,ThirdPartyStoragePartitioning"
)
MISSING = "Chromium is not on the PATH. Install it, or set YAHTZEE_CHROMIUM to its executable."


def find():
    return os.environ.get("YAHTZEE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def launched():
    with sync_playwright() as playwright:
        flags = [*QUIET, f"--disable-features={FEATURES_OFF}"]
        browser = playwright.chromium.launch(executable_path=find(), args=flags)
        yield browser
        browser.close()
