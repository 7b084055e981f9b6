<# Set-up that documents and pictures share. #>
<% macro fonts() %>
#let faces = (<% for script in scripts %><< script.font|string >>, <% endfor %>)
#set text(font: ("Libertinus Serif", ..faces))
#let turned(body) = rotate(-90deg, body)
<% endmacro %>

<# Typst shapes Indian scripts wrongly inside an SVG, so the labels are laid over it. #>
<% macro plot(drawing, alt) %>
box({
  set text(<< label_size >>pt)
  image(bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='<< svg.view_box(drawing) >>'><< svg.shapes(drawing) >></svg>"), format: "svg", width: << drawing.width >>pt, height: << drawing.height >>pt, alt: << alt|string >>)
  <# The middle of this box's top edge is the drawing's origin, less half a line. #>
  place(top + left, dx: << -drawing.left - 250 >>pt, dy: << drawing.bottom + drawing.height - 3 >>pt, pdf.artifact(box(width: 500pt, {
  <% for text, x, y, turned in drawing.labels %>
    place(center+top,dx:<< x >>pt,dy:<< -y >>pt,<% if turned %>turned<% endif %>[<< text >>])
  <% endfor %>
  })))
})
<%- endmacro %>
