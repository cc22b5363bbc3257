"""The Trends page, and exporting from the window."""

import harness
from desktop import Desktop
from exports import Exports, output_of, pdf_pages


class Reports(Desktop, Exports):
    def save(self, window, name):
        window.click("Choose a File…")
        window.expect("Name:")
        window.choose_file(self.home / name, "Export")
        window.wait(name, (self.home / name).exists)
        return self.home / name

    def test_trends_follow_the_records_and_export(self):
        window = self.open_window()
        window.press("ctrl+6")
        window.expect("No Trends Yet")
        self.to_rework(defects=2)
        window.expect("Control limits appear with 5 inspections.")
        self.assertIn("200.0", window.find("Formal inspections, first rounds", "image").description)
        window.click("Follow-up Report…")
        window.dialog("Export the Follow-up Report")
        window.fill("From", "v9")
        window.click("Choose a File…")
        window.expect("no such revision")
        window.fill("From", "HEAD")
        window.click("Letter")
        window.screenshot("reports-form")
        path = self.save(window, "owed.pdf")
        self.assertIn("Overrun", pdf_pages(path)[0])
        self.assertIn("612 x 792", output_of("pdfinfo", path))

    def test_the_packet_and_an_archive(self):
        self.accept_and_close()
        window = self.open_inspection("Parser")
        window.click("More steps")
        window.choose_from_menu("Export a Packet for Paper")
        window.dialog("Export a Packet for Paper")
        self.assertIn("complexity 4", "".join(pdf_pages(self.save(window, "packet.pdf"))))
        window.click("Export the Report…")
        window.dialog("Export the Report")
        path = self.save(window, "audit.zip")
        self.assertEqual(path.read_bytes(), self.export("zip").read_bytes())
        window.press("ctrl+9")
        window.find("Verify an Archive…", "push button").queryAction().doAction(0)
        window.dialog("Choose an Archive")
        window.open_file(path, "Choose")
        window.dialog("Verify an Archive")
        window.fill("Closing hash", "0" * 64)
        window.click("Verify")
        window.expect("no inspection closed with")
        window.fill("Closing hash", self.show()["closing_hash"])
        window.confirm("Verify")
        window.expect("The archive is sound")


if __name__ == "__main__":
    harness.main()
