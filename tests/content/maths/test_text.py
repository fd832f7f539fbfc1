import random
import subprocess
import sys

import pytest

from escape.content.maths.text import formulas, needs_drawing, plain, typeable

NOT_MATHS = [
    "$5 and $10",
    "costs $3, or US$4",
    "5$ … 6$",
    "$5-$10, or $5/$6",
    "$5 or 6$",
    "It was $20 in US$.",
    "Pay $1,000.50 (not $999).",
    "From $x to $y",
    "echo $HOME/$USER:$PATH",
    "${a}${b} and $1$2",
    "echo $$ and then kill $$",
    "$a=$b; $c = $d . $e; $f->g($h)",
    "$_GET['a'].$_POST['b']",
    "$$name and $$other",
    "Is it $$ or $$$?",
    "=SUM($A$1:$B$2)+$C3*D$4+$A:$A",
    "the signs ($) and ($), or '$' and '$'",
    r"^\d+$ or ^[a-z]+$",
    r"\(\d{3}\) \d{4}",
    r"s/\(.*\)/\1/",
    r"\(ab\)\1 and \([0-9]+\) and \[a-z\]",
    r"\[citation needed\]",
    r"`$x$` and ``\(y\)``",
    "```tex\n$$x^2$$\n```",
    "~~~\n$x$\n~~~",
    r"\$x\$",
    r"never closed \(x",
]


@pytest.mark.parametrize("text", NOT_MATHS)
def test_what_is_not_maths_is_left_alone(text):
    assert not formulas(text)
    assert plain(text) == typeable(text) == text


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("$x$ and $2x+1$", "x and 2x + 1"),
        ("the $n$th term on the $x$-axis", "the nth term on the x-axis"),
        ("It costs $5, so $x^2$ costs $25.", "It costs $5, so x² costs $25."),
        (r"H$_2$O at 90$^\circ$, 5$\times$3", "H₂O at 90°, 5×3"),
        (r"$ x^2 $, $E = mgh$, $|x|$, $f'(x)$, $[0,1)$", "x², E = mgh, |x|, f′(x), [0, 1)"),
        (
            r"$$ a+b $$ or \[c\] or $$speed = distance / time$$",
            "a + b or c or speed = distance/time",
        ),
        (r"2$\frac12$ cups", "2 1/2 cups"),
        (r"a ` and $\$5 + x$", "a ` and $5 + x"),
        (r"\(0-9\) and $$5 cm$$", "0 − 9 and 5cm"),
    ],
)
def test_maths_is_found_among_words(text, read):
    assert plain(text) == read


@pytest.mark.parametrize(
    ("tex", "read", "drawn"),
    [
        (r"\frac34", "3/4", False),
        (r"\sqrt{2}\le\pi", "√2 ≤ π", False),
        (r"3\times10^{-8}\text{ kg}", "3 × 10⁻⁸ kg", False),
        (r"1\frac12\,\text{kg}", "1 1/2 kg", False),
        (r"\frac12x+\sqrt2x", "(1/2)x + (√2)x", False),
        (r"\frac12\div\frac34", "(1/2) ÷ (3/4)", False),
        (r"{x^2}^3", "(x²)³", False),
        (r"\sin^2\theta+\log_2 8", "sin² θ + log₂ 8", False),
        (r"x\not\in\mathbb{R}", "x ∉ ℝ", False),
        (r"50% + 1,000", "50% + 1,000", False),
        (r"\ce{2H2 + O2 -> 2H2O(l)}", "2H₂ + O₂ → 2H₂O(l)", False),
        (r"\ce{SO4^2- + Na+ + CuSO4.5H2O}", "SO₄²⁻ + Na⁺ + CuSO₄·5H₂O", False),
        (r"\frac{-b\pm\sqrt{b^2-4ac}}{2a}", "(−b ± √(b² − 4ac))/(2a)", True),
        (r"\frac{1}{(x+1)^2}", "1/(x + 1)²", True),
        (r"\frac{\frac12}{3}", "(1/2)/3", True),
        (r"2\frac{x}{3}", "2(x/3)", True),
        (r"{a+b \over c}", "(a + b)/c", True),
        (r"x^{1/2}", "x^(1/2)", True),
        (r"\sum_{i=1}^n i", "∑[i=1 to n] i", True),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "[1, 2; 3, 4]", True),
        (r"\begin{cases}1,&x>0\\0&\text{else}\end{cases}", "{1, x > 0; 0, else}", True),
        (r"\foo{x}+\frac{a}{b}", r"\foo(x) + a/b", False),
        (r"\frac{1}{2", r"\frac{1}{2", False),
    ],
)
def test_a_formula_reads_plainly_and_is_drawn_only_if_that_helps(tex, read, drawn):
    assert plain(rf"\({tex}\)") == read
    assert needs_drawing(rf"\({tex}\)") == drawn


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        (r"\(\frac{3}{4}\)", "3/4"),
        (r"$-\dfrac{3}{4}$", "-3/4"),
        ("$x^{2}+1$", "x^2+1"),
        ("$x^{n+1}$", "x^(n+1)"),
        (r"$2\sqrt{3}$", "2sqrt(3)"),
        (r"$2\pi r$", "2pi r"),
        (r"$x \geq 3$", "x>=3"),
        (r"$\ce{Ca(OH)2}$", "Ca(OH)2"),
        ("H$_2$O and $x_1$", "H2O and x_1"),
        ("$3{,}5$", "3,5"),
    ],
)
def test_a_key_is_what_a_student_would_type(key, typed):
    assert typeable(key) == typed


@pytest.mark.parametrize("piece", ["$", "$5 ", r"\(", "`a``", "{", r"\sqrt", "x^"])
def test_long_runs_of_openers_come_back_whole(piece):
    assert piece * 5000 in plain(rf"\[{piece * 5001}\]")


def test_any_jumble_of_tex_has_a_plain_form():
    pieces = r"""{ } { } ^ _ & \\ x 2 - ( ) [ ] \frac \sqrt \left \right \text \ce \not \, \vec \sum
    \begin{cases} \end{cases} \over \overset \mathbb \big \operatorname \boxed -> ² $""".split()  # noqa: SIM905
    chance = random.Random(1)
    for _ in range(1000):
        text = rf"a \(\pi {' '.join(chance.choices(pieces, k=chance.randint(1, 7)))}\) b"
        for form in (plain(text), typeable(text)):
            assert form.startswith("a ")
            assert r"\(" not in form


def test_reading_maths_loads_no_drawing_library():
    code = "import sys, escape.content.maths.text; print({'PIL', 'ziamath'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
