<# Set-up that documents and pictures share. #>
<% macro fonts() %>
#let faces = (<% for script in scripts %><< script.font|string >>, <% endfor %>)
#set text(font: ("Libertinus Serif", ..faces))
#let tag(x, y, body) = place(dx: x * 1pt - 250pt, dy: y * 1pt - 3pt, box(width: 500pt, align(center, body)))
#let turned(body) = rotate(-90deg, body)
<% endmacro %>

<# Typst shapes Indian scripts wrongly inside an SVG, so the labels are laid over it. #>
<% macro plot(drawing, alt) %>
box({
  set text(<< label_size >>pt)
  image(bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='<< svg.view_box(drawing) >>'><< svg.shapes(drawing) >></svg>"), format: "svg", width: << drawing.width >>pt, height: << drawing.height >>pt, alt: << alt|string >>)
  place(top + left, pdf.artifact({
  <% for label in drawing.labels %>
    tag(<< label.x - drawing.left >>, << drawing.bottom + drawing.height - label.y >>, <% if label.turned %>turned<% endif %>[<< label.text >>])
  <% endfor %>
  }))
})
<%- endmacro %>
