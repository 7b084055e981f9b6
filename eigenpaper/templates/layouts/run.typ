// Typst caches a layout by its content and by its place in the source. All that `eval` makes has
// this one place, so a row that recurs, in this document or the next, can be laid out once.
#let run(source) = eval(source, mode: "markup")
