"""Drives the built site as a player would."""

from collections import Counter
from contextlib import contextmanager
from urllib.parse import urlsplit

from tools.driving import load_dice

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "reduced_motion": "reduce"}
PATIENCE_MS = 15_000
START_PATIENCE_MS = 60_000
# A name that is not localhost, so browsers treat it as insecure. Chromium maps it to loopback.
INSECURE_HOST = "oddsbones.test"
# Each new window would draw the address bar's pop-ups, for a second of processor time. The flag
# takes the place of Playwright's own, so the later lines repeat those of its features that matter.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,OptimizationHints",
    "ThirdPartyStoragePartitioning,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
)
CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    f"--disable-features={','.join(UNUSED_FEATURES)}",
]


class Watch:
    """Gathers what no page may do: log an error, throw one, or ask another origin for anything."""

    def __init__(self, context, url):
        self.origin = urlsplit(url).netloc
        self.errors = []
        self.outside = []
        self.expected = {}
        context.on("console", self.on_console)
        context.on("weberror", lambda thrown: self.errors.append(f"thrown: {thrown.error.stack}"))
        context.on("request", self.on_request)

    def on_console(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location.get('url')})")

    def on_request(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data") and address.netloc != self.origin:
            self.outside.append(request.url)

    def check(self):
        assert not self.outside, f"requests to other origins: {self.outside}"
        surprises = [e for e in self.errors if not any(text in e for text in self.expected)]
        assert not surprises, f"errors in the page: {dict(Counter(surprises))}"
        required = [text for text, must in self.expected.items() if must]
        missing = [text for text in required if not any(text in e for e in self.errors)]
        assert not missing, f"expected errors that never came: {missing}"


class App:
    """One tab."""

    def __init__(self, context, url, watch):
        self.context, self.url, self.watch = context, url, watch
        self.page = context.new_page()
        self.status = self.page.get_by_role("status")
        self.chance = self.page.get_by_test_id("chance")

    def open(self, address="", *, wait=True):
        """Follows a link such as `defiant.check?dc=2`. An open page keeps its engine."""
        self.page.goto(f"{self.url}#/{address}")
        if wait:
            self.wait_for_engine()
        return self

    def reload(self):
        self.page.reload()
        self.wait_for_engine()

    def wait_for_engine(self, status="ready"):
        html = self.page.locator(f"html[data-engine={status}]")
        html.wait_for(state="attached", timeout=START_PATIENCE_MS)
        self.settle()

    def settle(self):
        """Waits until a running engine has answered, any import has ended, and that is shown."""
        waiting = self.page.locator("html[data-engine=ready] #app[data-due]")
        waiting.wait_for(state="detached", timeout=START_PATIENCE_MS)

    def load_dice(self, *faces, low=1):
        load_dice(self.page, faces, low)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def roll(self):
        self.settle()
        self.button("Roll").click()

    def new_tab(self):
        """A blank tab that shares this one's storage."""
        return App(self.context, self.url, self.watch)

    def expect_error(self, text):
        """The test fails unless an error holds this text, and does not fail for those that do."""
        self.watch.expected[text] = True

    def allow_error(self, text):
        """For an error that the browser may or may not log before the test ends."""
        self.watch.expected[text] = False


@contextmanager
def watched(context, url):
    """A first tab in the context. Leaving closes the context, and checks what its pages did."""
    context.set_default_timeout(PATIENCE_MS)
    watch = Watch(context, url)
    try:
        yield App(context, url, watch)
    finally:
        context.close()
    watch.check()
