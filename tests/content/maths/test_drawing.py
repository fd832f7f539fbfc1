import pytest

from escape.content.maths.drawing import typeset_all, undrawable


@pytest.mark.parametrize(
    "tex",
    [
        r"x=\frac{-b\pm\sqrt[3]{b^2}}{2a}",
        r"\lim_{x\to0}\int_0^1\binom nk",
        r"\left[\begin{array}{c|c}1&\\&2\end{array}\right]",
        r"\begin{aligned}x&=1\\&+2\end{aligned}",
        r"\ce{^{14}_6C ->[heat] Na+}",
        r"\vec v\underbrace{a}_n\boxed{}\text{ }\text{a<b \& é}\mathbb R 5%",
    ],
)
def test_school_maths_can_be_drawn(tex):
    assert undrawable(rf"\({tex}\)") == []


@pytest.mark.parametrize(
    "tex",
    [
        r"\foo{x}",
        r"\frac{1}{2",
        r"x}",
        r"\left(x",
        r"\begin{tikzpicture}\end{tikzpicture}",
        r"\def\a{\a\a}\a",
        r"\text{速度}",
        "x+" * 600,
        "{" * 200 + "x" + "}" * 200,
        r"\sqrt{1+" * 11 + "x" + "}" * 11,
        r"x\qquad " * 30,
    ],
    ids=lambda tex: tex[:20],
)
def test_what_cannot_be_drawn_is_named_as_it_was_written(tex):
    assert undrawable(rf"Take $x$ and \({tex}\).") == [rf"\({tex}\)"]


def test_the_work_on_one_text_is_bounded():
    drawn, spent = typeset_all(" ".join(f"${n}$" for n in range(50)), allowed=60)
    assert [formula.tex for formula, pieces in drawn.items() if pieces] == ["0", "1", "2"]
    assert spent == 60


def test_a_long_formula_comes_in_pieces_that_keep_brackets_whole():
    drawn, _ = typeset_all(r"\((a+b+c+d)(a+b+c+d)=(e+f+g+h)+1\)")
    assert [len(pieces) for pieces in drawn.values()] == [3]
