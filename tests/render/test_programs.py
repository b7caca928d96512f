"""Each format, opened by a program that readers open it with."""

import json
import re
import subprocess
from html import escape, unescape

import pytest

from lmexplain import document as d
from lmexplain.render import Page, render, save
from tests.render.sample import AWKWARD, NAMES, SOLUTION, WIDE, naming

SCRIPTS = naming("体重 вес βάρος Łódź ðę việt 🙂").blocks
EVERYTHING = d.Document(SOLUTION.title, SOLUTION.blocks + WIDE.blocks + NAMES.blocks + SCRIPTS)
# The start of a document, and how it takes in a fragment.
HOSTS = {
    "article": (r"\documentclass{article}\usepackage{amsmath,graphicx}", r"\input{%d}"),
    "beamer": (
        r"\documentclass{beamer}\usepackage{lmodern}",
        r"\begin{frame}[allowframebreaks]{Title}\input{%d}\end{frame}",
    ),
}
# A window cannot be as narrow as a phone, but a frame can. The policy turns any request into a report.
PHONE = """<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src data: 'unsafe-inline'">
<iframe width="360" srcdoc="%s"></iframe>"""
PROBE = """<script>
const requests = [];
addEventListener("securitypolicyviolation", event => requests.push(event.blockedURI));
addEventListener("load", async () => {
  await document.fonts.ready;
  const page = document.documentElement;
  parent.document.title = JSON.stringify({
    requests,
    overflow: page.scrollWidth - page.clientWidth,
    fonts: [...document.fonts].map(font => font.status),
    pictures: [...document.images].map(image => image.naturalWidth > 0),
  });
});
</script>"""


def run(*command, folder):
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", timeout=300
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def assert_well_set(pdf, program):
    """Every name is there, and no word is in the right-hand margin."""
    text = run(program("pdftotext"), "-raw", pdf, "-", folder=pdf.parent)
    assert [name for name in AWKWARD[:7] if name not in text] == []
    boxes = run(program("pdftotext"), "-bbox", pdf, "-", folder=pdf.parent)
    assert max(map(float, re.findall(r'xMax="([\d.]+)"', boxes))) < (595.3 + 6.3 * 72) / 2 + 3


def overfull_boxes(folder, program):
    log = run(program("pdflatex"), "-interaction=nonstopmode", "-no-shell-escape", "main.tex", folder=folder)
    return re.findall("Overfull.*", log)


def test_pdflatex_compiles_a_document(program, tmp_path):
    save(EVERYTHING, tmp_path / "main.tex")
    assert overfull_boxes(tmp_path, program) == []
    assert_well_set(tmp_path / "main.pdf", program)


@pytest.mark.parametrize("host", HOSTS)
def test_pdflatex_compiles_fragments(host, program, tmp_path):
    start, slot = HOSTS[host]
    parts = (SOLUTION, WIDE, NAMES, d.Document((), SCRIPTS))
    for index, part in enumerate(parts):
        save(part, tmp_path / f"{index}.tex", page=Page(fragment=True))
    body = "\n".join(slot % index for index in range(len(parts)))
    (tmp_path / "main.tex").write_text(rf"{start}\begin{{document}}{body}\end{{document}}")
    assert overfull_boxes(tmp_path, program) == []


def test_the_pdf_stays_on_the_page(program, tmp_path):
    save(EVERYTHING, tmp_path / "a.pdf")
    assert_well_set(tmp_path / "a.pdf", program)


def test_libreoffice_converts_the_word_file(program, tmp_path):
    save(EVERYTHING, tmp_path / "a.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    run(program("soffice"), profile, "--headless", "--convert-to", "pdf", "a.docx", folder=tmp_path)
    assert_well_set(tmp_path / "a.pdf", program)
    # LibreOffice marks what it cannot parse in an equation.
    assert "¿" not in run(program("pdftotext"), "a.pdf", "-", folder=tmp_path)


def test_chromium_needs_no_request_and_fits_a_phone(program, tmp_path):
    page = render(EVERYTHING, "html").decode().replace("<head>", "<head>" + PROBE)
    (tmp_path / "phone.html").write_text(PHONE % escape(page), "utf-8")
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    options += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'profile'}"]
    options += ["--virtual-time-budget=5000", "--dump-dom", (tmp_path / "phone.html").as_uri()]
    title = re.search("<title>({.*?)</title>", run(program("chromium"), *options, folder=tmp_path))[1]
    assert json.loads(unescape(title)) == {
        "requests": [],
        "overflow": 0,
        "fonts": ["loaded"],
        "pictures": [True],
    }
