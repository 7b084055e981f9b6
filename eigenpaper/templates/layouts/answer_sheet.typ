<% from "common.typ" import fonts %>
<< fonts() >>
#set document(title: << title|string >>, date: none)
#set page("a4", margin: 0pt)
#set par(leading: .45em)

#let at(x, y, body) = place(top + left, dx: x * 1mm, dy: y * 1mm, body)
#let svg(across, down, width, body) = image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + str(across) + " " + str(down) + "'>" + body + "</svg>"),
  format: "svg", width: width * 1mm,
)
#let drawing(body) = at(0, 0, svg(<< plan.PAGE_WIDTH >>, << plan.PAGE_HEIGHT >>, << plan.PAGE_WIDTH >>, body))
#let caption(x, y, width, height, size, weight, side, body) = at(x, y, context {
  let sized(points) = text(points * 1pt, weight: weight, body)
  let points = size
  while points > 4 and measure(sized(points), width: width * 1mm).height > height * 1mm { points -= .5 }
  box(width: width * 1mm, height: height * 1mm, clip: points <= 4, align(horizon + side, sized(points)))
})
<# Each character of this font is .602em wide, so the tracking puts one in each cell. #>
#let number(x, y, digits) = at(x, y, box(
  height: << plan.CELL_HEIGHT >>mm, inset: (left: << plan.CELL_WIDTH >>mm / 2 - .301 * 17pt),
  align(horizon, text(17pt, font: "DejaVu Sans Mono", tracking: << plan.CELL_WIDTH >>mm - .602 * 17pt, digits)),
))
#let markers = drawing("<path d='<< markers >>'/>")
#let qr-codes(path) = {
<% for x, y in plan.CODES %>
  at(<< x >>, << y >>, svg(21, 21, << plan.CODE_SIZE >>, "<path d='" + path + "'/>"))
<% endfor %>
}

<% macro path(lines, width) %>
<path stroke-width='<< width >>' d='<% for line in lines %>M<% for x, y in line %><< x >> << y >> <% endfor %><% endfor %>'/>
<%- endmacro %>
<% macro circles(centres, fill) %>
<% for x, y in centres %><circle cx='<< x >>' cy='<< y >>' r='<< plan.BUBBLE_RADIUS >>' fill='<< fill|safe >>' stroke-width='<< plan.RULE >>'/><% endfor %>
<%- endmacro %>

<% for layer, number in layers.items() %>
#let layer-<< number >> = {
  <% if layer.lines or layer.strikes or layer.rings or layer.discs %>
  drawing("<g fill='none' stroke='black'><< path(layer.lines, plan.RULE) >><< path(layer.strikes, 0.45) >><< circles(layer.rings, 'none') >><< circles(layer.discs, 'black') >></g>")
  <% endif %>
  <% for c in layer.captions %>
  caption(<< c.x >>, << c.y >>, << c.width >>, << c.height >>, << c.size >>, <% if c.bold %>"bold"<% else %>"regular"<% endif %>, << c.align|safe >>)[<< c.text >>]
  <% endfor %>
  <% for box, digits in layer.numbers %>
  number(<< box.x >>, << box.y >>, << digits.replace("-", "−")|string >>)
  <% endfor %>
}
<% endfor %>

<% for copy in copies %>
<% if two_sided %>
#pagebreak(weak: true, to: "odd")
<% endif %>
<% for page in copy %>
#page({
  markers
  qr-codes("<< qr_code(page.code) >>")
  <% for layer in page.layers %>
  layer-<< layers[layer] >>
  <% endfor %>
})
<% endfor %>
<% endfor %>
