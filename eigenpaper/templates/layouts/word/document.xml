<% macro twips(ems) %><< (ems * page.size * 20)|round|int >><% endmacro %>
<% macro tab() %><w:r><w:tab/></w:r><% endmacro %>

<# A paragraph at the row's indent, opening with its labels. `stops` are further tabs, in ems. #>
<% macro paragraph(row, style, number, stops=(), inset=0) %>
<w:p><w:pPr><w:pStyle w:val="<< style >>"/><% if row.keep %><w:keepNext/><% endif %>
<% if row.labels|length > 1 or stops %>
<w:tabs>
<%- for label in row.labels %><w:tab w:val="left" w:pos="<< twips(row.indent - row.labels[loop.index:]|sum(attribute=1)) >>"/><% endfor %>
<%- for stop in stops %><w:tab w:val="left" w:pos="<< twips(row.indent + stop) >>"/><% endfor %></w:tabs>
<% endif %>
<w:ind w:left="<< twips(row.indent + inset) >>"<% if row.labels %> w:hanging="<< twips(row.outdent + inset) >>"<% endif %>/></w:pPr>
<% for text, _ in row.labels %><< spans((text,), number) >><< tab() >><% endfor %><< caller() >></w:p>
<% endmacro %>

<# Marks stand in a frame, since a tab beside an equation would shrink it to inline size. #>
<% macro marks(row, number) %>
<w:p><w:pPr><w:pStyle w:val="Marks"/><w:framePr w:w="<< (page.marks - 2) * 20 >>" w:wrap="around" w:vAnchor="text" w:hAnchor="page" w:x="<< (page.left + page.width + 2) * 20 >>" w:y="1"/></w:pPr><< spans((row.marks,), number) >></w:p>
<% endmacro %>

<% macro gap(keep) %><w:p><w:pPr><w:pStyle w:val="Gap"/><% if keep %><w:keepNext/><% endif %></w:pPr></w:p><% endmacro %>

<% macro table_row(cells, fitted, number, header, keep) %>
<w:tr><w:trPr><w:cantSplit/><% if header %><w:tblHeader/><% endif %></w:trPr>
<% for cell in cells %>
<% set wide = fitted.widths[loop.index0] %>
<w:tc><w:tcPr><w:tcW w:w="<< twips(wide) >>" w:type="dxa"/><w:vAlign w:val="center"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="<% if header %>TableHeading<% else %>TableText<% endif %><% if fitted.scale < 0.95 %>Small<% endif %>"/><% if keep %><w:keepNext/><% endif %><% if not fitted.table.prose %><w:jc w:val="center"/><% endif %></w:pPr><< (spans if fitted.table.prose else centred)(cell, number, fitted.rooms[loop.index0]) >></w:p></w:tc>
<% endfor %>
</w:tr>
<% endmacro %>

<% macro table_head(widths, indent, style="") %>
<w:tblPr><% if style %><w:tblStyle w:val="<< style >>"/><% endif %><w:tblW w:w="<< twips(widths|sum) >>" w:type="dxa"/><w:tblInd w:w="<< twips(indent) >>" w:type="dxa"/><w:tblLayout w:type="fixed"/>
<%- if not style %><w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar><% endif %></w:tblPr>
<w:tblGrid><% for wide in widths %><w:gridCol w:w="<< twips(wide) >>"/><% endfor %></w:tblGrid>
<% endmacro %>

<% macro picture(drawing, alt) %>
<% set id = pictures.add(drawing) %>
<% set size %>cx="<< drawing.width * 12700 >>" cy="<< drawing.height * 12700 >>"<% endset %>
<w:r><w:drawing><wp:inline><wp:extent << size >>/><wp:docPr id="<< id >>" name="figure<< id >>" descr="<< alt >>"/>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
<pic:nvPicPr><pic:cNvPr id="<< id >>" name="figure<< id >>.png"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="figure<< id >>"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext << size >>/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>
<% endmacro %>

<% macro masthead(head, number) %>
<% for style, text in (("Subtitle", head.above), ("Title", head.title), ("Subtitle", head.below)) if text %>
<w:p><w:pPr><w:pStyle w:val="<< style >>"/></w:pPr><< spans((text,), number) >></w:p>
<% endfor %>
<% for facts in head.facts %>
<w:p><% if facts|length > 1 %><w:pPr><w:tabs><% for centre in flow.centres(facts, page.room)[1:-1] %><w:tab w:val="center" w:pos="<< twips(centre) >>"/><% endfor %><w:tab w:val="right" w:pos="<< twips(page.room) >>"/></w:tabs></w:pPr><% endif %>
<% for fact in facts %><% if not loop.first %><< tab() >><% endif %><< spans((fact,), number) >><% endfor %></w:p>
<% endfor %>
<% if head.fields %>
<w:p><w:pPr><w:tabs><% for _, value in head.fields %><w:tab w:val="left"<% if not value %> w:leader="underscore"<% endif %> w:pos="<< twips(page.room * (loop.index + 1) / (loop.length + 1)) >>"/><% endfor %></w:tabs><w:spacing w:before="140"/></w:pPr>
<% for caption, value in head.fields %><< spans(("" if loop.first else "  ", caption, " ", value), number) >><% if not (value and loop.last) %><< tab() >><% endif %><% endfor %></w:p>
<% endif %>
<w:p><w:pPr><w:pStyle w:val="Rule"/></w:pPr></w:p>
<% endmacro %>

<% macro rows(flowed, number, in_cell=false) %>
<% for row in flowed %>
<% set body = row.body %>
<% if row.marks and not in_cell %><< marks(row, number) >><% endif %>
<% if row.kind == "paragraph" %>
<% call paragraph(row, "Note" if body.aside else "Question" if row.opens else "Normal", number) %><< spans(body.spans, number, row.room) >><% endcall %>
<% elif row.kind == "heading" %>
<% call paragraph(row, "Heading1" if body.level == 1 else "Heading2", number) %><< spans(body.spans, number) >><% endcall %>
<% elif row.kind == "display" %>
<% set equation %><m:oMath><< omml(body.joined()) >></m:oMath><% endset %>
<% call paragraph(row, "Formula", number, inset=flow.INSET + body.hang) %>
<% if row.labels %><< equation >><% else %><m:oMathPara><m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr><< equation >></m:oMathPara><% endif %>
<% endcall %>
<% elif row.kind == "choices" %>
<% call paragraph(row, "Options", number, (body[1], body[1] * 2, body[1] * 3)[:body[0]|length - 1]) %>
<% for letter, option in body[0] %><% if not loop.first %><< tab() >><% endif %><< spans((letter, "  ") + option, number) >><% endfor %>
<% endcall %>
<% elif row.kind == "table" %>
<% if row.marks %><< gap(true) >><% endif %>
<w:tbl><< table_head(body.widths, row.indent, "TableGrid") >>
<% if body.table.header %><< table_row(body.table.header, body, number, true, true) >><% endif %>
<% for cells in body.table.rows %><< table_row(cells, body, number, false, loop.length <= flow.SHORT_TABLE and (row.keep or not loop.last)) >><% endfor %>
</w:tbl><< gap(row.keep) >>
<% elif row.kind == "figure" %>
<% call paragraph(row, "Figure", number) %><< picture(*body) >><% endcall %>
<% elif row.kind == "beside" and body[0][1:]|selectattr("marks")|list %>
<# A frame cannot leave a table cell for the margin. #>
<< rows(body[0] + body[1], number) >>
<% elif row.kind == "beside" %>
<% if body[0][0].marks %><< marks(body[0][0], number) >><< gap(true) >><% endif %>
<% set widths = (row.indent + row.room - body[1][0].room, body[1][0].room) %>
<w:tbl><< table_head(widths, 0) >><w:tr><w:trPr><w:cantSplit/></w:trPr>
<% for side in body %>
<w:tc><w:tcPr><w:tcW w:w="<< twips(widths[loop.index0]) >>" w:type="dxa"/><% if loop.first %><w:tcMar><w:right w:w="<< twips(flow.GAP / 2) >>" w:type="dxa"/></w:tcMar><% endif %></w:tcPr><< rows(side, number, in_cell=true) >></w:tc>
<% endfor %>
</w:tr></w:tbl><< gap(row.keep) >>
<% elif row.kind == "code" %>
<% call paragraph(row, "Code", number, inset=flow.INSET) %><% for line in body.text.expandtabs(4).splitlines() %><% if not loop.first %><w:r><w:br/></w:r><% endif %><< spans((line,), number) >><% endfor %><% endcall %>
<% elif row.kind == "space" %>
<w:p><w:pPr><w:spacing w:after="<< body.lines * 400 >>" w:line="20" w:lineRule="exact"/></w:pPr></w:p>
<% elif row.kind == "masthead" %>
<< masthead(body, number) >>
<% endif %>
<% endfor %>
<% endmacro %>

<% macro section(number) %>
<w:sectPr><w:footerReference w:type="default" r:id="footer<< number >>"/><w:type w:val="<% if document.duplex %>oddPage<% else %>nextPage<% endif %>"/><w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="<< page.top * 20 >>" w:right="<< page.right * 20 >>" w:bottom="<< page.bottom * 20 >>" w:left="<< page.left * 20 >>" w:header="500" w:footer="440" w:gutter="0"/><w:pgNumType w:start="1"/></w:sectPr>
<%- endmacro -%>

<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
<w:body>
<% for booklet in document.booklets %>
<< rows(flow.flow(booklet.blocks, page), loop.index) >>
<w:p><w:pPr><w:pStyle w:val="Gap"/><% if not loop.last %><< section(loop.index) >><% endif %></w:pPr><w:bookmarkStart w:id="<< loop.index >>" w:name="end<< loop.index >>"/><w:bookmarkEnd w:id="<< loop.index >>"/></w:p>
<% if loop.last %><< section(loop.index) >><% endif %>
<% endfor %>
</w:body>
</w:document>
