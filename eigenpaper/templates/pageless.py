"""Blocks for a screen, where there are no pages to count."""

from msgspec.structs import replace

from eigenpaper.notation.blocks import (
    PAGE,
    PAGES,
    Beside,
    Block,
    Blocks,
    Fold,
    Item,
    Masthead,
    Paragraph,
    Strong,
)


def pageless(blocks: Blocks) -> Blocks:
    """Without the facts and paragraphs that give a page number, or items that hold only those."""
    return tuple(kept for block in blocks if (kept := _pageless(block)))


def _pageless(block: Block) -> Block | None:
    match block:
        case Paragraph(spans):
            texts = (span.text if isinstance(span, Strong) else span for span in spans)
            return None if any(map(_counts_pages, texts)) else block
        case Masthead():
            facts = (tuple(f for f in row if not _counts_pages(f)) for row in block.facts)
            return replace(block, facts=tuple(filter(None, facts)))
        case Item() | Beside() | Fold():
            inner = pageless(block.blocks)
            emptied = isinstance(block, Item) and block.blocks and not inner
            return None if emptied else replace(block, blocks=inner)
        case _:
            return block


def _counts_pages(text: object) -> bool:
    return isinstance(text, str) and (PAGE in text or PAGES in text)
