<# A row is its `frame`, called on its `lead` and then on what the macro named for its kind writes.
   Paragraphs and displayed formulas are written in typst_source.py. #>
<% from "common.typ" import plot %>

<% macro frame(kind, is_line, indent, keep, opens, whole) %>
block.with(<% if indent and kind != "beside" %>inset:(left:<< indent >>em),<% endif %>
<% if keep %>sticky:true,<% endif %>
<% if opens or kind == "heading" %>above:wide,<% endif %>
<% if whole %>breakable:false,<% endif %>
<% if not is_line %>width:100%,<% endif %>)
<%- endmacro %>

<# Labels and marks are set in a row's first line, so they share its baseline however tall it is. #>
<% macro lead(is_line, indent, labels, marks) %>
<% set margin %><% if marks %>marks(<< page.room - indent >>em)[<< marks >>]<% endif %><% endset %>
<% if is_line %>
  <% if labels %>#h(-<< labels|sum(attribute=1) >>em)<% endif %>
  <% for text, wide in labels %>#box(width:<< wide >>em)[<< text >>]<% endfor %>
  <% if marks %>#<< margin >><% endif %>
<% elif marks %>#place(<< margin >>)<% endif %>
<% endmacro %>

<% macro choices(body, room) %>
<% for letter, option in body[0] %>#box(width:<< body[1] - 0.02 >>em)[<< letter >>#h(.6em)<< spans(option, room) >>]<% endfor %>
<% endmacro %>

<% macro beside(body, rows) %>
<% set left, side = body %>
#stack(dir:ltr,spacing:<< flow.GAP / 2 >>em,block(width:<< left[0].indent + left[0].room >>em)[
<< rows(left) >>],block(width:<< side[0].room >>em)[
<< rows(side) >>])
<%- endmacro %>

<% macro heading(body, room) %>
#show heading: set text(<< page.size + (body.level == 1) >>pt)
#<% if body.level == 1 %>align(center,<% else %>(<% endif %>heading(level:<< body.level >>)[<< spans(body.spans, room) >>])
<%- endmacro %>

<# A row of a stated height is laid out once, where any other is measured twice first. #>
<% macro table(body, room) %>
<% if body.scale < 1 %>
#set text(<< body.scale >>em)
<% endif %>
<% if body.table.rows|length > flow.SHORT_TABLE %>
#set table.cell(breakable: false)
<% endif %>
#ruled(<% if body.single_lines %>rows:1.55em,<% endif %>columns:(<% for wide in body.widths %><< wide * page.size >>pt,<% endfor %>),align:<% if body.table.prose %>left<% else %>center<% endif %>+horizon,
<% if body.table.header %>
table.header(<< cells([body.table.header], body.rooms, "bold") >>),
<% endif %>
<< cells(body.table.rows, body.rooms) >>
)
<%- endmacro %>

<% macro figure(body, room) %>
#align(center,<< plot(*body) >>)
<%- endmacro %>

<% macro code(body, room) %>
#block(stroke:(left:.5pt),inset:(left:.7em,y:.2em),par(leading:.5em)[<% for line in body.text.expandtabs(4).splitlines() %>#mono(<< line|string >>)#linebreak()<% endfor %>])
<%- endmacro %>

<% macro space(body, room) %>
#block(height:<< body.lines * 20 >>pt)
<%- endmacro %>

<% macro masthead(body, room) %>
#align(center)[
<% if body.above %>
#par(text(1.1em)[<< body.above >>])
<% endif %>
#show title: set text(<< page.size + 4 >>pt)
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
<%- endmacro %>
