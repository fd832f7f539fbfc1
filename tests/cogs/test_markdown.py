import pytest

from cogs.markdown import escape, to_markdown
from escape.screens.model import code, strong, text


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Door 2 of 3: well-made (really).", "Door 2 of 3: well-made (really)."),
        ("*a* _b_ ~~c~~ ||d|| `e` \\", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[a](b) **x** [c](url)", r"\[a](b) \*\*x\*\* \[c](url)"),
        ("<@1> <t:0:R> <#2>", r"\<@1> \<t\:0:R> \<#2>"),
        ("# a\n  ## b\n-# c\n> d\n- e\n12. f", "\\# a\n  \\## b\n\\-# c\n\\> d\n\\- e\n12\\. f"),
        ("2.5 litres", "2.5 litres"),
        ("https://a.b/c_d :smile:", r"https\://a.b/c\_d \:smile:"),
        ("@everyone @here", "@\u200beveryone @\u200bhere"),
    ],
)
def test_text_stays_text(typed, sent):
    assert escape(typed) == sent


def test_text_cannot_break_out_of_a_style():
    assert to_markdown([text(strong("a** b "), code("x`y"))]) == "**a\\*\\* b**`` x`\u200by ``"
