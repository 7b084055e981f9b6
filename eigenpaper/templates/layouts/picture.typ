<% from "common.typ" import fonts, plot %>
<< fonts() >>
#set page(width: auto, height: auto, margin: 0pt)
#<< plot(drawing, "") >>
