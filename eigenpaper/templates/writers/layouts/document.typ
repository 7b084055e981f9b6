<% from "common.typ" import fonts, plot %>
<# Only tags need `par`, and Typst caches a row better without it. #>
<% set par = "par"|safe if document.tagged else ""|safe %>
<# Labels and marks are set in a row's first line, so they share its baseline however tall it is. #>
<% macro lead(row) -%>
<% if row.labels %>#h(-<< row.outdent >>em)<% endif %>
<% for text, wide in row.labels %>#box(width:<< wide >>em)[<< text >>]<% endfor %>
<% if row.marks %>#marks(<< page.room - row.indent >>em)[<< row.marks >>]<% endif %>
<%- endmacro %>

<% macro rows(flowed) %>
<% for row in flowed %>
<% set body = row.body %>
#block(inset:(left:<< row.indent >>em)<% if row.keep %>,sticky:true<% endif %><% if row.opens %>,above:wide<% endif %><% if row.whole %>,breakable:false<% endif %>,
<%- if row.kind == "paragraph" %>
<< par >>[<% if row.labels or row.marks %><< lead(row) >><% endif %><% if body.aside %>#text(.88em)[<< spans(body.spans, row.room) >>]<% else %><< spans(body.spans, row.room, compact=document.dense) >><% endif %>]
<%- elif row.kind == "display" %>
<< par >>[<% if row.labels or row.marks %><< lead(row) >><% endif %>#h(<< flow.INSET >>em)
  <%- if body.scale < 1 %>#text(<< body.scale >>em)[<% endif %>
  <%- if body.under %>#hide[<< maths(body.under, tagged=false) >>]<% endif %>
  <%- for item in body.items %><< maths(item) >><% if not loop.last %>#h(<< flow.GAP >>em)<% endif %><% endfor %>
  <%- if body.scale < 1 %>]<% endif %>]
<%- elif row.kind == "choices" %>
<< par >>[<% if row.labels or row.marks %><< lead(row) >><% endif %><% for letter, option in body[0] %>#box(width:<< body[1] - 0.02 >>em)[<< letter >>#h(.6em)<< spans(option, row.room) >>]<% endfor %>]
<%- elif row.kind == "beside" %>
pad(left:-<< row.indent >>em,stack(dir:ltr,spacing:<< flow.GAP / 2 >>em,block(width:<< row.indent + row.room - body[1][0].room - flow.GAP / 2 >>em)[
<< rows(body[0]) >>],block(width:<< body[1][0].room >>em)[
<< rows(body[1]) >>]))
<%- else %>
  <% if row.kind == "heading" and not row.opens %>above:wide,<% endif %>
width:100%)[
  <% if row.marks %>
#place(marks(<< page.room - row.indent >>em)[<< row.marks >>])
  <% endif %>
  <% if row.kind == "heading" %>
#<% if body.level == 1 %>align(center,<% else %>(<% endif %>heading(level:<< body.level >>)[<< spans(body.spans, row.room) >>])
  <% elif row.kind == "table" %>
    <% if body.scale < 1 %>
#set text(<< body.scale >>em)
    <% endif %>
<# A row of a stated height is laid out once, where any other is measured twice first. #>
#table(<% if body.single_lines %>rows:1.55em,<% endif %>columns:(<% for wide in body.widths %><< wide * page.size >>pt,<% endfor %>),align:<% if body.table.prose %>left<% else %>center<% endif %>+horizon,
    <% if body.table.header %>
table.header(<% for cell in body.table.header %>strong[<< spans(cell, body.rooms[loop.index0]) >>],<% endfor %>),
    <% endif %>
    <% for line in body.table.rows %>
<% for cell in line %>[<< spans(cell, body.rooms[loop.index0]) >>],<% endfor %>
    <% endfor %>
)
  <% elif row.kind == "figure" %>
#align(center,<< plot(*body) >>)
  <% elif row.kind == "code" %>
#block(stroke:(left:.5pt),inset:(left:.7em,y:.2em),par(leading:.5em)[<% for line in body.text.expandtabs(4).splitlines() %>#mono(<< line|string >>)#linebreak()<% endfor %>])
  <% elif row.kind == "space" %>
#block(height:<< body.lines * 20 >>pt)
  <% elif row.kind == "masthead" %>
#align(center)[
    <% if body.above %>
#par(text(1.1em)[<< body.above >>])
    <% endif %>
#title[<< body.title >>]
    <% if body.below %>
#par[<< body.below >>]
    <% endif %>
]
    <% for facts in body.facts %>
#spread(<% for fact in facts %>[<< fact >>],<% endfor %>)
    <% endfor %>
    <% if body.fields %>
#v(.4em)
#par[<% for caption, value in body.fields %><< caption >>#h(.5em)<% if value %>#strong[<< value >>]#h(<% if loop.last %>0pt<% else %>1fr<% endif %>)<% else %>#box(width:<% if loop.first %>2<% else %>1<% endif %>fr,stroke:(bottom:.4pt),outset:(bottom:1pt))<% endif %><% if not loop.last %>#h(1.5em)<% endif %><% endfor %>]
    <% endif %>
#line(length:100% + << page.marks >>pt,stroke:.8pt)
  <% endif %>
]
<%- endif %>
<% if row.kind in ("paragraph", "display", "choices", "beside") %>)<% endif %>

<% endfor %>
<% endmacro %>
<< fonts() >>
#set document(title: << document.title|string >>, date: none)
#set page("a4", margin: (left: << page.left >>pt, right: << page.right >>pt, top: << page.top >>pt, bottom: << page.bottom >>pt))
#set text(<< page.size >>pt, lang: << document.lang|string >>)
#set par(leading: <% if document.dense %>.6em, spacing: .8em<% else %>.68em, spacing: .95em<% endif %>, linebreaks: "simple")
#let wide = <% if document.dense %>1.2em<% else %>1.4em<% endif %>

#set table(stroke: .4pt, inset: (x: .4em, y: .42em))
#set table.cell(breakable: false)
#set math.mat(column-gap: .7em, row-gap: .25em)
#show title: set text(<< page.size + 4 >>pt)
#show heading: set text(<< page.size >>pt)
#show heading.where(level: 1): set text(<< page.size + 1 >>pt)
#show math.equation: set text(font: ("STIX Two Math", "New Computer Modern Math"), size: .97em)
<# Typst lets a formula reach into the leading, where fractions on two lines would touch. #>
#let tall = text.with(top-edge: "bounds", bottom-edge: "bounds")
#let words(body) = box(text(font: ("Libertinus Serif", ..faces), body))
#let mono(body) = text(.85em, font: ("DejaVu Sans Mono", ..faces), body)
#let flat = text.with(font: "STIX Two Math", size: .97em)
#let said(alt, formula) = math.equation(alt: alt, formula.at("body", default: formula))
#let marks(dx, body) = box(width: 0pt, move(dx: dx, box(width: << page.marks >>pt, align(right, body))))
#let spread(..facts) = grid(
  columns: facts.pos().map(_ => auto).intersperse(1fr), column-gutter: .5em, ..facts.pos().intersperse[]
)
#let here-page = context counter(page).display()
#let last-page = context counter(page).final().first()
#set page(footer: align(center, text(8.5pt)[<< booklet.footer >>]))
<< rows(flow.flow(booklet.blocks, page)) >>
