// Lays out a Paper (systems/pathfinder/characters/paper_parts.py). It knows nothing of the game.
#let paper = json(bytes(sys.inputs.paper))
#let ink = rgb("#5a1f1a")
#let faint = luma(90)
#let rule = 0.5pt + luma(150)
#let tint = rgb("#f4efe8")

#set document(title: paper.name)
// As wide as A4 and as tall as US Letter, so that it prints on both without shrinking.
#set page(width: 210mm, height: 11in, margin: (x: 13mm, top: 12mm, bottom: 15mm), footer: context {
  set text(7.5pt, fill: faint)
  paper.name
  h(1fr)
  counter(page).display("1 of 1", both: true)
})
#set text(font: "Libertinus Serif", size: 9pt, number-type: "lining")
#set par(leading: 0.45em, spacing: 0.62em)
#set block(spacing: 0.62em)

#let caption(words) = text(7.5pt, fill: faint, words)

#let boxes(count) = for index in range(count) {
  box(width: 7.5pt, height: 7.5pt, stroke: 0.6pt, radius: 1pt, baseline: 1pt)
  h(if calc.rem(index, 5) == 4 { 5pt } else { 1.6pt }, weak: true)
  sym.zws
}

#let figures(listed) = block(breakable: false, sticky: true, grid(
  columns: listed.map(each => if each.value == "" { 1.6fr } else { 1fr }),
  column-gutter: 3pt,
  inset: (x: 2pt, y: 4pt),
  stroke: 0.7pt + luma(60),
  align: center,
  ..listed.map(each => stack(
    spacing: 4.5pt,
    text(7.5pt, fill: ink, weight: "bold", each.label),
    if each.value == "" { v(26pt) } else { text(if each.value.len() > 8 { 11pt } else { 16pt }, weight: "bold", each.value) },
    ..if each.note != "" { (text(if each.note.len() > 3 { 7.5pt } else { 11pt }, each.note),) },
  )),
))

#let rows(listed) = table(
  columns: (1fr,) + (auto,) * (listed.headings.len() - 1),
  inset: (x: 3pt, y: 3.1pt),
  stroke: none,
  align: (x, _) => horizon + if x == 0 { left } else { center },
  fill: (_, y) => if calc.odd(y) { tint },
  table.header(..listed.headings.map(caption), table.hline(stroke: rule)),
  ..listed.rows.map(row => row.enumerate().map(((x, cell)) => {
    if x == listed.key and x > 0 { strong(cell) } else { cell }
  })).flatten(),
)

// A few boxes lead their line, as on a list to tick; a long row follows it.
#let paragraph(each) = par(hanging-indent: 9pt, {
  let leads = each.text != "" or each.note == ""
  if leads and each.boxes > 0 { boxes(each.boxes); h(2pt) }
  strong(each.title)
  if each.note != "" { text(fill: faint, " (" + each.note + ")") }
  if each.text != "" { h(4pt); each.text }
  if not leads { h(5pt); boxes(each.boxes) }
})

#let title(words, note: "", count: 0, minor: false) = block(
  width: 100%,
  above: if minor { 8pt } else { 11pt },
  below: 5pt,
  inset: (bottom: 3pt),
  stroke: (bottom: if minor { rule } else { 1pt + ink }),
  sticky: true,
  {
    text(if minor { 9.5pt } else { 11.5pt }, weight: "bold", fill: ink, smallcaps(words))
    h(6pt)
    boxes(count)
    h(1fr)
    text(8.5pt, fill: faint, note)
  },
)

#let placed(place) = for each in paper.sections.filter(each => each.place == place) {
  title(each.title, note: each.note, count: each.boxes, minor: each.minor)
  if each.figures.len() > 0 { figures(each.figures) }
  if each.table != none { rows(each.table) }
  for one in each.paragraphs { paragraph(one) }
}

#grid(
  columns: (1fr, auto),
  column-gutter: 12pt,
  align: bottom,
  stack(spacing: 7pt, text(23pt, weight: "bold", fill: ink, paper.name), text(10.5pt, paper.subtitle)),
  grid(
    columns: paper.facts.map(each => if each.value == "" or each.value.len() > 3 { 28mm } else { 11mm }),
    column-gutter: 6pt,
    ..paper.facts.map(each => block(width: 100%, inset: (bottom: 3pt), stroke: (bottom: rule), text(11pt, each.value))),
    ..paper.facts.map(each => pad(top: 3pt, caption(each.label + if each.note != "" { ", " + each.note }))),
  ),
)
#v(8pt)
#grid(columns: (1fr, 58mm), column-gutter: 6mm, placed("front"), placed("side"))
#v(8pt)
#columns(2, gutter: 6mm, {
  placed("back")
  block(breakable: false, above: 11pt, {
    title("Notes")
    for _ in range(5) { v(10pt); line(length: 100%, stroke: rule) }
  })
})
