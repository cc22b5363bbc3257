"""An HTML report, parsed."""

from html.parser import HTMLParser


class Page(HTMLParser):
    """`texts` holds each run of text, and `code` each line of code as (number, text, marked)."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts, self.code = set(), [], [], []
        self.style = ""
        self.open = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes
        if tag not in ("meta", "br"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        if self.open.pop() != tag:
            raise ValueError(f"</{tag}> closes nothing")

    def handle_data(self, text):
        if "style" in self.open:
            self.style += text
        elif "pre" in self.open and self.open[-1] == "i":
            self.code.append((int(text), "", "mark" in self.open))
        elif "pre" in self.open and self.code:
            self.code[-1] = (self.code[-1][0], text, self.code[-1][2])
        elif text.strip():
            self.texts.append(text)

    def fact(self, label):
        return self.texts[self.texts.index(label) + 1]

    def marked(self):
        return [(number, text) for number, text, marked in self.code if marked]
