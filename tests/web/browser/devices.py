"""Phones and desktops, each a browser context of its own."""

PHONE = {"viewport": {"width": 360, "height": 660}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


class Devices:
    """`noise` has every script error, breach of the content security policy, and request to another server."""

    def __init__(self, browser, server):
        self.browser, self.server, self.contexts, self.noise = browser, server, [], []

    def open(self, address="", kind=PHONE, **options):
        context = self.browser.new_context(**{"reduced_motion": "reduce", "locale": "en-US", **kind, **options})
        self.contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.noise.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and self.noise.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(self.server.url) or self.noise.append(sent.url))
        page.goto(address if "://" in address else f"{self.server.url}/#{address}")
        return page

    def host(self, address="", **options):
        return self.open(f"key={self.server.key}&{address}", **options)

    def seat(self, table, who, **options):
        page = self.open(f"table={table.id}&token={table.watch if who == 'watch' else table.tokens[who]}", **options)
        page.wait_for_selector(".game")
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()
