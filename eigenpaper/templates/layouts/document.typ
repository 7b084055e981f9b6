<% from "common.typ" import fonts %>
<< fonts() >>
#set document(title: << document.title|string >>, date: none)
#set page("a4", margin: (left: << page.left >>pt, right: << page.right >>pt, top: << page.top >>pt, bottom: << page.bottom >>pt))
#set text(<< page.size >>pt, lang: << document.lang|string >>)
#set par(leading: .6em, spacing: .8em, linebreaks: "simple")
#let wide = 1.2em

<# Each piece of text searches every `set` and `show` in force, so few are made for all of it. #>
#let ruled = table.with(stroke: .4pt, inset: (x: .4em, y: .42em))
#let mat = math.mat.with(column-gap: .7em, row-gap: .25em)
#show math.equation: set text(font: ("STIX Two Math", "New Computer Modern Math"))
<# Typst lets a formula reach into the leading, where fractions on two lines would touch. #>
#let tall = text.with(top-edge: "bounds", bottom-edge: "bounds")
<# Typst lays out every `strong` afresh, and only a screen reader needs one. #>
#let bold = text.with(weight: "bold")
<% if not document.tagged %>
#let strong = bold
<% endif %>
#let words(body) = box(text(font: ("Libertinus Serif", ..faces), body))
#let mono(body) = text(.85em, font: ("DejaVu Sans Mono", ..faces), body)
#let flat = text.with(font: ("STIX Two Math", "New Computer Modern Math"))
#let said(alt, formula) = math.equation(alt: alt, formula.at("body", default: formula))
#let marks(dx, body) = box(width: 0pt, move(dx: dx, box(width: << page.marks >>pt, align(right, body))))
#let spread(..facts) = grid(
  columns: facts.pos().map(_ => auto).intersperse(1fr), column-gutter: .5em, ..facts.pos().intersperse[]
)
#let here-page = context counter(page).display()
#let last-page = context counter(page).final().first()
<# Typst reuses a row's layout only under the same `set` rules. The footer names the set, so it is
   looked up, which keeps this rule the same in every document. #>
#set page(footer: context align(center, text(8.5pt, query(<footer>).first().value)))
#metadata[<< booklet.footer >>]<footer>
<< body >>
