// The look of a PDF. The document's own source follows this and calls these functions.
#let accent = rgb("#1b4f82")
#let faint = luma(85)
#let tones = (note: rgb("#8a6200"), right: rgb("#1c6b3a"), wrong: rgb("#a8321f"))

#let handout(paper, name, body) = {
  set document(title: name, date: none)
  // The text is 6.3 inches wide on either paper.
  set page(
    paper: paper,
    margin: (x: if paper == "a4" { 0.98in } else { 1.1in }, y: 0.95in),
    footer: context align(center, text(9pt, faint, counter(page).display("1 of 1", both: true))),
  )
  set text(font: "New Computer Modern", size: 11pt, weight: 450, lang: "en", hyphenate: false)
  set par(leading: 0.62em, spacing: 0.95em)
  set list(indent: 0.4em, spacing: 0.75em)
  set enum(indent: 0.4em, spacing: 0.75em)
  show heading: set text(accent, 12pt)
  show heading: set block(above: 1.6em, below: 0.9em)
  show heading.where(level: 1): it => block(
    width: 100%, above: 2.1em, below: 1.1em, sticky: true, inset: (bottom: 0.45em),
    stroke: (bottom: 0.6pt + accent), text(14.5pt, it.body),
  )
  show math.equation: set text(weight: 450)
  // Bold would change the meaning of a symbol, and unlike `strong` a weight can be reset.
  show strong: it => text(weight: "bold", it.body)
  show link: set text(accent)
  show raw: set text(0.82em / 0.8)
  body
}

#let titled(title, subtitle) = block(below: 1.8em, sticky: true, {
  text(20pt, accent, weight: "bold", title)
  if subtitle != [] { block(above: 1.1em, text(12pt, faint, subtitle)) }
})

#let stage(level, label, title, short, body, sticky: false) = block(above: 1.6em, below: 1.5em, sticky: sticky, breakable: not short, width: 100%, {
  show heading: set text(black, 11pt)
  heading(level: level, if label == [] { title } else { text(accent, label) + h(0.8em) + title })
  pad(left: 1.2em, body)
})

#let aside(title, body) = block(
  width: 100%, fill: luma(246), inset: 0.8em, radius: 2pt,
  { block(sticky: true, text(accent, emph(title))); body },
)

#let note(tone, label, body) = block(
  width: 100%, breakable: false, inset: (x: 0.8em, y: 0.65em),
  fill: tones.at(tone).lighten(93%), stroke: (left: 2pt + tones.at(tone)),
  text(tones.at(tone), strong(label + ".")) + " " + body,
)

#let reason(body) = box(text(font: "New Computer Modern", 9.5pt, faint, body))

#let working(body) = {
  show math.equation.where(block: true): set align(left)
  show math.equation.where(block: true): set block(breakable: true)
  show math.equation.where(block: true): set par(leading: 0.8em)
  body
}

#let ruled(short, caption, remark, ..cells) = block(above: 1.3em, below: 1.3em, breakable: not short, {
  set text(10pt)
  if caption != [] { block(sticky: true, below: 0.75em, strong(caption)) }
  table(stroke: none, inset: (x: 0.6em, y: 0.45em), ..cells)
  if remark != [] { block(above: 0.75em, text(9pt, faint, remark)) }
})

#let picture(source, alt, caption) = block(width: 100%, breakable: false, above: 1.3em, below: 1.4em, {
  set align(center)
  image(source, alt: alt)
  block(above: 0.6em, width: 90%, text(9.5pt, caption))
})

#let room(lines) = for _ in range(lines) {
  block(width: 100%, height: 2em, spacing: 0pt, stroke: (bottom: 0.4pt + luma(190)))
}
