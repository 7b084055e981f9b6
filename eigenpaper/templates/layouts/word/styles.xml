<% macro size(points) %><w:sz w:val="<< points * 2 >>"/><w:szCs w:val="<< points * 2 >>"/><% endmacro %>
<% macro style(id, name, paragraph="", run="") %>
<w:style w:type="paragraph" w:styleId="<< id >>"><w:name w:val="<< name >>"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr><< paragraph|safe >></w:pPr><w:rPr><< run|safe >></w:rPr></w:style>
<%- endmacro %>
<% set bold = '<w:b/><w:bCs/>'|safe %>
<% set centred = '<w:jc w:val="center"/>' %>
<% set mono = '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>'|safe + size(page.size - 1) %>
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults>
<w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Nirmala UI"/><< size(page.size) >><w:lang w:val="en-IN" w:bidi="hi-IN"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="40" w:line="240" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/><w:pPr><w:widowControl/></w:pPr></w:style>
<< style("Title", "Title", '<w:keepNext/>' + centred, bold + size(page.size + 4)) >>
<< style("Subtitle", "Subtitle", '<w:keepNext/>' + centred) >>
<< style("Heading1", "heading 1", '<w:keepNext/><w:spacing w:before="100"/>' + centred + '<w:outlineLvl w:val="0"/>', bold + size(page.size + 1)) >>
<< style("Heading2", "heading 2", '<w:keepNext/><w:spacing w:before="100"/><w:outlineLvl w:val="1"/>', bold) >>
<< style("Question", "Question", '<w:spacing w:before="100"/>') >>
<< style("Formula", "Formula") >>
<< style("Options", "Options") >>
<< style("Note", "Note", run=size(page.size - 1)) >>
<< style("Figure", "Figure", centred) >>
<< style("Code", "Code", '<w:keepLines/>', mono) >>
<% for small, points in (("", page.size), ("Small", page.size - 2)) %>
<< style("TableText" + small, ("Table Text " + small)|trim, '<w:spacing w:before="30" w:after="30"/>', size(points)) >>
<< style("TableHeading" + small, ("Table Heading " + small)|trim, '<w:spacing w:before="30" w:after="30"/>', bold + size(points)) >>
<% endfor %>
<< style("Gap", "Gap", '<w:spacing w:after="0" w:line="100" w:lineRule="exact"/>') >>
<< style("Rule", "Rule", '<w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="auto"/></w:pBdr><w:spacing w:line="60" w:lineRule="exact"/>') >>
<< style("Footer", "footer", centred, size(9)) >>
<< style("Marks", "Marks", '<w:keepNext/><w:spacing w:after="0"/><w:jc w:val="right"/>') >>
<w:style w:type="character" w:styleId="Strong"><w:name w:val="Strong"/><w:qFormat/><w:rPr><< bold >></w:rPr></w:style>
<w:style w:type="character" w:styleId="Literal"><w:name w:val="Literal"/><w:qFormat/><w:rPr><< mono >></w:rPr></w:style>
<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/><w:tblPr>
<w:tblBorders><% for side in ("top", "left", "bottom", "right", "insideH", "insideV") %><w:<< side >> w:val="single" w:sz="4" w:space="0" w:color="auto"/><% endfor %></w:tblBorders>
<w:tblCellMar><w:left w:w="60" w:type="dxa"/><w:right w:w="60" w:type="dxa"/></w:tblCellMar>
</w:tblPr></w:style>
</w:styles>
