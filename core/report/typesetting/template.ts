import { printTheme } from '../../charts/theme';

/**
 * The look of a report, in Typst. The document arrives as JSON, and its strings are shown as they are: nothing but our
 * own formulas is ever evaluated. The template imports no package and reads no file.
 */
export const template = String.raw`
#let report = json(bytes(sys.inputs.report))

#let ink = rgb("${printTheme.text}")
#let muted = rgb("${printTheme.mutedText}")
#let accent = rgb("${printTheme.accent}")
#let rule = rgb("${printTheme.axis}")
#let faint = rgb("#dfe4e2")
#let wash = rgb("#f1f6f5")
#let caution = rgb("#8a4b00")
#let caution-wash = rgb("#fdf3e0")

#let set-text(value) = {
  if type(value) == str { value }
  else if value == none { box() }
  else if type(value) == array { [#value.map(set-text).join()] }
  else if "maths" in value { eval(value.maths, mode: "math") }
  else { strong(set-text(value.strong)) }
}

#let date = datetime(..report.date)
#set document(title: report.name, author: if report.signature == "" { () } else { report.signature }, date: date)
#set text(font: report.fonts, size: 9.5pt, fill: ink, lang: "en", region: "gb", hyphenate: false)
#set par(leading: 0.68em, spacing: 1.15em, linebreaks: "simple")
#set strong(delta: 200)
#show math.equation: set text(font: "Noto Sans Math")
#show math.equation.where(block: true): set text(size: 10.5pt)
#show math.equation.where(block: true): set block(above: 1.2em, below: 1.3em)

// Amiri is small beside Noto Sans.
#show: body => if "Amiri" not in report.fonts { body } else {
  show regex("[\u{0600}-\u{06FF}\u{0750}-\u{077F}\u{08A0}-\u{08FF}][\u{0600}-\u{06FF}\u{0750}-\u{077F}\u{08A0}-\u{08FF}\u{200C}\u{200D}]*"): set text(size: 1.2em)
  body
}

#set page(
  paper: if report.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: 22mm, top: 20mm, bottom: 23mm),
  footer: context {
    set text(size: 7.5pt, fill: muted)
    let pages = [Page #counter(page).display() of #counter(page).final().first()]
    grid(columns: (1fr, auto), column-gutter: 20pt, set-text(report.footer), pages)
  },
)

#let tag(word) = box(fill: caution-wash, radius: 2pt, inset: (x: 4pt), outset: (y: 3pt),
  text(size: 7.5pt, weight: 600, fill: caution, word))

#show heading: set text(weight: 600)
#show heading.where(level: 1): it => block(above: 28pt, below: 13pt, sticky: true, width: 100%,
  stroke: (top: 0.6pt + rule), inset: (top: 11pt), text(size: 14pt, {
    box(width: 20pt, text(fill: accent, counter(heading).display(it.numbering)))
    it.body
  }))
#show heading.where(level: 2): it => block(above: 19pt, below: 10pt, sticky: true, text(size: 10.5pt, fill: accent, it.body))

#let caption(kind, body) = {
  set text(size: 8pt, fill: muted)
  set par(leading: 0.6em)
  counter(kind).step()
  text(weight: 600, fill: ink, context [#kind #counter(kind).display()])
  h(0.7em)
  body
}

// A tagged cell costs five times its text, in time and in bytes.
#let MOST-TAGGED-ROWS = 500
#let MOST-UNBROKEN-ROWS = 10
#let FOLDED-ROWS-A-PAGE = 90

#let set-table(it) = {
  let long = it.rows.len() > 60
  let numeric = it.columns.map(column => column.at("numeric", default: false))
  let last = numeric.len() - 1
  let set-rows(rows) = table(
    columns: it.widths.map(width => width * 1fr),
    align: numeric.map(is-number => if is-number { right } else { left }),
    inset: range(last + 1).map(at => (
      left: if at == 0 or numeric.at(at) { 0pt } else if numeric.at(at - 1) { 10pt } else { 4pt },
      right: if at == last or not numeric.at(at) { 0pt } else { 4pt },
      y: if long { 3.6pt } else { 4.8pt })),
    stroke: (x: none, top: none, bottom: 0.4pt + faint),
    table.header(..it.columns.map(column => table.cell(align: bottom, stroke: (bottom: 0.7pt + ink),
      text(size: 7.5pt, weight: 600, column.title)))),
    ..rows.map(row => row.map(set-text)).flatten(),
  )
  block(above: 16pt, below: 16pt, breakable: it.rows.len() > MOST-UNBROKEN-ROWS, {
    block(sticky: true, below: 6pt, caption("Table", set-text(it.caption)))
    set text(size: if long { 8pt } else { 8.5pt })
    set par(leading: 0.55em)
    set table.cell(breakable: false)
    if it.folded {
      for rows in it.rows.chunks(FOLDED-ROWS-A-PAGE) {
        block(breakable: false, grid(columns: (1fr, 1fr), column-gutter: 26pt, ..rows.chunks(calc.ceil(rows.len() / 2)).map(set-rows)))
      }
    } else if it.rows.len() > MOST-TAGGED-ROWS {
      pdf.artifact(set-rows(it.rows))
    } else {
      set-rows(it.rows)
    }
  })
}

#let crowded = state("page one has little room for its picture", false)

#let set-block(it) = {
  if it.kind == "heading" {
    heading(level: 2, numbering: none, set-text(it.text))
  } else if it.kind == "lead" {
    block(above: 18pt, below: 14pt, par(leading: 0.6em, text(size: 13pt, set-text(it.text))))
  } else if it.kind == "paragraph" {
    par(set-text(it.text))
  } else if it.kind == "references" {
    enum(numbering: "[1]", body-indent: 8pt, spacing: 1em, ..it.items.map(set-text))
  } else if it.kind == "notice" {
    block(width: 100%, fill: caution-wash, radius: 2pt, inset: (x: 9pt, y: 8pt), above: 11pt, below: 11pt, {
      set text(size: 8.5pt)
      text(weight: 600, fill: caution, it.label)
      h(0.7em)
      set-text(it.text)
    })
  } else if it.kind == "key-figures" {
    let size = if it.figures.any(figure => figure.value.clusters().len() * it.figures.len() > 38) { 13pt } else { 18pt }
    block(above: 14pt, below: 12pt, breakable: false, grid(
      columns: it.figures.map(_ => 1fr), column-gutter: 5pt, fill: wash, inset: (x: 10pt, y: 11pt),
      ..it.figures.map(figure => {
        block(below: 8pt, text(size: size, top-edge: 13pt, weight: 600, fill: accent, figure.value))
        par(leading: 0.5em, text(size: 8pt, fill: muted, set-text(figure.label)))
      })))
  } else if it.kind == "answers" {
    set text(size: 9pt)
    set par(leading: 0.58em)
    block(above: 10pt, below: 0pt, grid(
      columns: (34mm, 1fr), inset: (x, _) => (y: 7pt, right: if x == 0 { 12pt } else { 0pt }),
      stroke: (top: 0.4pt + faint),
      ..it.entries.map(((term, answer)) => (text(weight: 600, fill: accent, set-text(term)), set-text(answer))).flatten()))
  } else if it.kind == "facts" {
    set text(size: 8.5pt)
    set par(leading: 0.55em)
    block(above: 10pt, below: 14pt, breakable: it.entries.len() > MOST-UNBROKEN-ROWS, grid(
      columns: (52mm, 1fr), inset: (x, _) => (y: 4pt, right: if x == 0 { 10pt } else { 0pt }), stroke: (bottom: 0.4pt + faint),
      ..it.entries.map(((term, value)) => (text(fill: muted, set-text(term)), set-text(value))).flatten()))
  } else if it.kind == "formula" {
    math.equation(block: true, eval(it.formula.maths, mode: "math").body)
  } else if it.kind == "command" {
    // A flag that is broken at a hyphen cannot be pasted.
    show regex("--[a-z-]+"): box
    block(width: 100%, fill: wash, radius: 2pt, inset: 9pt, text(size: 8.5pt, ligatures: false, set-text(it.text)))
  } else if it.kind == "figure" and it.at("onPageOne", default: false) {
    context if crowded.get() { set-block(it + (onPageOne: false)) }
  } else if it.kind == "figure" {
    block(above: 15pt, below: 16pt, breakable: false, width: 100%, {
      block(below: 8pt, grid(
        columns: it.pictures.map(picture => picture.width * 1fr), column-gutter: 12pt, align: center,
        ..it.pictures.map(picture => image(bytes(picture.svg), format: "svg", alt: it.description,
          width: if it.pictures.len() == 1 { picture.width * 100% } else { 100% }))))
      caption("Figure", set-text(it.caption))
    })
  } else if it.kind == "table" {
    set-table(it)
  }
}

#let set-chapter(chapter, numbering) = {
  heading(level: 1, numbering: numbering, {
    set-text(chapter.title)
    for mark in chapter.marks [ #h(4pt) #box(baseline: -1.5pt, tag(mark))]
  })
  let kinds = chapter.blocks.map(it => it.kind) + (none,)
  for (at, it) in chapter.blocks.enumerate() {
    // A paragraph stays with the formula or table that it leads up to, and a section's opening with what follows.
    let next = kinds.at(at + 1)
    let leads = next in ("formula", "command", "table") or (at == 0 and next != none) or (at == 1 and next == "figure")
    if it.kind == "paragraph" and leads { block(sticky: true, set-block(it)) } else { set-block(it) }
  }
}

#block(width: 100%, stroke: (top: 2.5pt + accent), inset: (top: 9pt), below: 18pt, {
  set text(size: 8.5pt, fill: muted)
  grid(columns: (1fr, auto), column-gutter: 20pt, set-text(report.author), date.display("[day padding:none] [month repr:long] [year]"))
})
#show title: set text(size: if report.name.len() > 70 { 16pt } else { 22pt }, weight: 600)
#show title: set par(leading: 0.5em)
#show title: set block(below: 12pt)
#title(set-text(report.title))
#par(text(size: 10.5pt, fill: muted, set-text(report.subtitle)))
#place(hide(heading(level: 2, outlined: false, bookmarked: true)[Summary]))
#for it in report.opening {
  if it.kind == "answers" and "illustration" in report {
    block(height: 1fr, width: 100%, above: 0pt, below: 0pt, layout(room => {
      // Any smaller, and its legend is hard to read.
      if room.height < 250pt { crowded.update(true) }
      let (pictures, description) = report.illustration
      let picture = image.with(bytes(pictures.first().svg), format: "svg", alt: description)
      if room.height > 130pt {
        let tall = measure(picture(width: room.width)).height > room.height - 14pt
        block(height: room.height, width: 100%, align(center + horizon, {
          block(below: 2pt, if tall { picture(height: room.height - 14pt) } else { picture(width: 100%) })
          text(size: 8pt, fill: muted, set-text(report.illustration.caption))
        }))
      }
    }))
  }
  set-block(it)
}

#let parts = report.chapters.len() + report.appendices.len()
#if parts > 0 {
  pagebreak()
  block(breakable: false, context {
    set text(size: 8.5pt)
    let titles = (report.chapters + report.appendices).map(chapter => set-text(chapter.title))
    let entries = query(heading.where(level: 1)).zip(titles).map(((found, title)) => {
      let place = found.location()
      link(place, grid(columns: (14pt, 1fr, auto), column-gutter: 2pt,
        text(fill: accent, weight: 600, numbering(found.numbering, ..counter(heading).at(place))),
        title, text(fill: muted, str(place.page()))))
    })
    block(below: 9pt, text(weight: 600)[Contents])
    grid(columns: (1fr, 1fr), column-gutter: 32pt,
      ..entries.chunks(calc.ceil(parts / 2)).map(column => stack(spacing: 7pt, ..column)))
  })
}

#for chapter in report.chapters { set-chapter(chapter, "1") }
#counter(heading).update(0)
#for chapter in report.appendices { set-chapter(chapter, "A") }
`;
