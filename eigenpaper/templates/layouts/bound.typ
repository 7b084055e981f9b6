#set document(title: << title|string >>, date: none)
#set page("a4", margin: 0pt)
<% for name, pages in files %>
#pagebreak(weak: true, to: "odd")
#for number in range(<< pages >>) { page(image(<< name|string >>, page: number + 1)) }
<% endfor %>
